package io.rankline.remote;

import io.rankline.model.TraceException;
import java.io.UncheckedIOException;

/** Ends each query of a trace whose link is gone, until {@link RemoteTrace#reconnect}. */
public final class LinkLostException extends UncheckedIOException {
  private static final long serialVersionUID = 1;

  LinkLostException(TraceException cause) {
    super(cause.getMessage(), cause);
  }
}
