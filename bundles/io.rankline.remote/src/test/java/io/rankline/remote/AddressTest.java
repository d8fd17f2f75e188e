package io.rankline.remote;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import io.rankline.model.RemotePath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.Test;

/** Addresses as users type them. */
public class AddressTest {
  @Test
  public void splitsAnAddressAndPrintsItAgain() {
    Map.of(
            "ssh://login/a b/%41@c:d", new RemotePath("", "login", 0, "/a b/%41@c:d"),
            "ssh://me@site.org@login-1.site:2222/~/t",
                new RemotePath("me@site.org", "login-1.site", 2222, "/~/t"),
            "ssh://[::1]:22/", new RemotePath("", "::1", 22, "/"))
        .forEach((text, address) -> {
          assertEquals(address, RemotePath.parse(text));
          assertEquals(text, address.toString());
        });
    assertEquals(new RemotePath("", "login", 0, "/t"), RemotePath.parse("ssh://login:/t"));
    assertEquals(Path.of("ssh/t"), RemotePath.parse("ssh/t"));
  }

  @Test
  public void refusesWhatSshOrAShellCouldMisread() {
    for (String login :
        List.of("", "-oProxyCommand=x", "-l@h", "a b", "$(x)", "`x`@h", "h;x", "[-x]", "h:65536")) {
      assertThrows(
          login, InvalidPathException.class, () -> RemotePath.parse("ssh://" + login + "/t"));
    }
    assertThrows(InvalidPathException.class, () -> RemotePath.parse("ssh://login"));
  }
}
