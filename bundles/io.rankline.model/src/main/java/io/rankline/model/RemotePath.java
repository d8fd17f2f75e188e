package io.rankline.model;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The address {@code ssh://[user@]host[:port]/path}. It names a trace wherever a local path does,
 * as in sessions and legends, but no file can be opened through it.
 *
 * @param user empty for the one that ssh chooses
 * @param host a name, an alias of ssh's configuration, or an IP address
 * @param port 0 for the one that ssh chooses
 * @param path as typed, from its first slash. {@code /~/} leads to the home folder.
 */
public record RemotePath(String user, String host, int port, String path) implements Path {
  private static final String SCHEME = "ssh://";
  private static final String FORM = "expected ssh://[user@]host[:port]/path";

  /** Neither can be taken for an option, nor means anything to the shell of a ProxyCommand. */
  private static final Pattern USER = Pattern.compile("(\\w[\\w.@+-]*)?");

  private static final Pattern HOST =
      Pattern.compile("\\w[\\w.+-]*|[\\p{XDigit}:.]*:[\\p{XDigit}:.]*");
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?:([^/]+)@)?(?:\\[([^/]*)]|([^/:]*))(?::([1-9]\\d{0,4})?)?(/.*)", Pattern.DOTALL);

  /** Refuses what is no user, host, port or absolute path. */
  public RemotePath {
    String fault = "";
    if (!HOST.matcher(host).matches()) {
      fault = "'" + host + "' is no host name";
    } else if (!USER.matcher(user).matches()) {
      fault = "'" + user + "' is no user name";
    } else if (port < 0 || port > 65_535) {
      fault = port + " is no port";
    } else if (!path.startsWith("/") || path.contains("\0")) {
      fault = FORM;
    }
    if (!fault.isEmpty()) {
      throw new InvalidPathException(SCHEME + login(user, host, port) + path, fault);
    }
  }

  /**
   * An address if the text begins with {@code ssh://}, and else a local path.
   *
   * @throws InvalidPathException if it is neither
   */
  public static Path parse(String text) {
    if (!text.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
      return Path.of(text);
    }
    Matcher parts = ADDRESS.matcher(text.substring(SCHEME.length()));
    if (!parts.matches()) {
      throw new InvalidPathException(text, FORM);
    }
    return new RemotePath(
        parts.group(1) == null ? "" : parts.group(1),
        parts.group(2) == null ? parts.group(3) : parts.group(2),
        parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4)),
        parts.group(5));
  }

  /** All that comes between {@code ssh://} and the path. */
  public String login() {
    return login(user, host, port);
  }

  private static String login(String user, String host, int port) {
    return (user.isEmpty() ? "" : user + "@")
        + (host.contains(":") ? "[" + host + "]" : host)
        + (port == 0 ? "" : ":" + port);
  }

  /** Another path on the same machine. */
  public RemotePath with(String otherPath) {
    return new RemotePath(user, host, port, otherPath);
  }

  /** What to tell someone who needs the files themselves. */
  public String whyUnreadable() {
    return "is on another machine, and this needs the files themselves: run it on " + host;
  }

  private List<String> names() {
    return Arrays.stream(path.split("/")).filter(name -> !name.isEmpty()).toList();
  }

  @Override
  public String toString() {
    return SCHEME + login() + path;
  }

  @Override
  public boolean isAbsolute() {
    return true;
  }

  @Override
  public Path getRoot() {
    return with("/");
  }

  @Override
  public @Nullable Path getFileName() {
    return getNameCount() == 0 ? null : getName(getNameCount() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    int count = getNameCount();
    return count == 0 ? null : with("/" + String.join("/", names().subList(0, count - 1)));
  }

  @Override
  public int getNameCount() {
    return names().size();
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int begin, int end) {
    return Path.of(String.join("/", names().subList(begin, end)));
  }

  @Override
  public boolean startsWith(Path other) {
    return other instanceof RemotePath start
        && getRoot().equals(start.getRoot())
        && start.getNameCount() <= getNameCount()
        && names().subList(0, start.getNameCount()).equals(start.names());
  }

  @Override
  public boolean endsWith(Path other) {
    return other.isAbsolute() ? equals(other) : subpath(0, getNameCount()).endsWith(other);
  }

  /** Only the far side knows where its links lead, so nothing is resolved here. */
  @Override
  public Path normalize() {
    return this;
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) {
    return this;
  }

  @Override
  public URI toUri() {
    try {
      return new URI("ssh", login(), path, null, null);
    } catch (URISyntaxException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public Path resolve(Path other) {
    throw notHere();
  }

  @Override
  public Path relativize(Path other) {
    throw notHere();
  }

  @Override
  public FileSystem getFileSystem() {
    throw notHere();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw notHere();
  }

  private InvalidPathException notHere() {
    return new InvalidPathException(toString(), whyUnreadable());
  }
}
