package io.rankline.store.build;

import io.rankline.model.DefinitionsBuilder;
import io.rankline.store.layout.CheckedFile;
import io.rankline.store.layout.DefinitionsCoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * The definitions that tasks on several machines add while they read, each in a numbered folder.
 * Renaming a folder fails where another task was first, also on file systems without locks.
 */
record Journal(Path folder) implements DefinitionsBuilder.SharedAdditions {
  private static final String ENTRY = "definition";

  @Override
  public Optional<Object> at(int position) {
    Path file = folder.resolve(Integer.toString(position)).resolve(ENTRY);
    try {
      return Files.exists(file)
          ? Optional.of(new DefinitionsCoder(CheckedFile.require(file)).addition(""))
          : Optional.empty();
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }

  @Override
  public void offer(int position, Object addition) {
    try (Draft draft = new Draft(folder)) {
      CheckedFile.write(
          draft.folder().resolve(ENTRY), coder -> new DefinitionsCoder(coder).addition(addition));
      draft.publishAs(folder.resolve(Integer.toString(position)));
    } catch (IOException fault) {
      throw new UncheckedIOException(fault);
    }
  }
}
