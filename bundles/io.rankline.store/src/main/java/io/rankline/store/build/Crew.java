package io.rankline.store.build;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shares numbered tasks among threads, each of which has a number too. */
public final class Crew {
  /** One task of many. */
  public interface Task {
    /** Does the task with a number on the thread with a number. */
    void run(int worker, int task) throws IOException;
  }

  private final int tasks;
  private final Task task;
  private final Runnable stop;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  private Crew(int tasks, Task task, Runnable stop) {
    this.tasks = tasks;
    this.task = task;
    this.stop = stop;
  }

  /**
   * Runs all tasks, the caller being worker 0. The first fault is thrown, once {@code stop} has
   * made the others end.
   */
  public static void run(int workers, int tasks, Runnable stop, Task task) throws IOException {
    Crew crew = new Crew(tasks, task, stop);
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (int i = 1; i < Math.min(workers, tasks); i++) {
      int worker = i;
      helpers.add(
          CompletableFuture.runAsync(
              () -> crew.work(worker),
              job -> new Thread(job, "Rankline worker " + worker).start()));
    }
    crew.work(0);
    helpers.forEach(CompletableFuture::join);
    crew.rethrow();
  }

  private void work(int worker) {
    try {
      for (int index = next.getAndIncrement(); index < tasks; index = next.getAndIncrement()) {
        task.run(worker, index);
      }
    } catch (IOException | RuntimeException | Error fault) {
      failure.compareAndSet(null, fault);
      stop.run();
    }
  }

  private void rethrow() throws IOException {
    Throwable fault = failure.get();
    if (fault instanceof IOException checked) {
      throw checked;
    } else if (fault instanceof RuntimeException unchecked) {
      throw unchecked;
    } else if (fault instanceof Error error) {
      throw error;
    }
  }
}
