package io.rankline.tmf.ui.tests;

import io.rankline.remote.Server;
import java.io.IOException;
import java.nio.file.Path;

/** Stands in for {@code rankline serve}, which is no plug-in. Its argument is the cache folder. */
public final class FarProgram {
  private FarProgram() {}

  public static void main(String[] arguments) throws IOException {
    Server.serve(System.in, System.out, Path.of(arguments[0]));
  }
}
