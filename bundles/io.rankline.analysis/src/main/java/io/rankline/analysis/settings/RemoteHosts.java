package io.rankline.analysis.settings;

import com.google.gson.JsonObject;
import io.rankline.model.TraceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Where Rankline is on the hosts on which it is not found by itself. */
public final class RemoteHosts {
  private static final VersionedFile<Map<String, String>> FILE =
      new VersionedFile<>("hosts", 1, (json, _) -> programs(json.object("programs")));

  private final Path file;

  /** The settings in a configuration folder. */
  public RemoteHosts(Path configFolder) {
    file = configFolder.resolve("hosts.json");
  }

  private static Map<String, String> programs(Fields json) {
    Map<String, String> programs = new TreeMap<>();
    json.json().keySet().forEach(host -> programs.put(host, json.text(host)));
    return programs;
  }

  private Map<String, String> read() throws TraceException {
    return Files.exists(file) ? FILE.read(file) : new TreeMap<>();
  }

  /** The path of the launcher on a host, if one is set. */
  public Optional<String> program(String host) throws TraceException {
    return Optional.ofNullable(read().get(host));
  }

  /** Sets that path. An empty one removes the setting. */
  public void setProgram(String host, String program) throws TraceException {
    Map<String, String> programs = read();
    programs.put(host, program);
    programs.values().removeIf(String::isEmpty);
    JsonObject byHost = new JsonObject();
    programs.forEach(byHost::addProperty);
    JsonObject json = FILE.begin();
    json.add("programs", byHost);
    FILE.writeWithFolder(file, json);
  }
}
