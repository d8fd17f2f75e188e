package io.rankline.remote;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.MethodProvider;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.jspecify.annotations.Nullable;

/**
 * JSON-RPC messages on a pair of streams, each as its length and then its deflated text. LSP4J's
 * own framing neither compresses nor bounds them.
 */
final class Channel {
  /** The longest message that is read, before and after inflating it. */
  static final int MOST_BYTES = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 2);

  /** Higher levels take several times as long on pictures, and save a tenth. */
  private static final int COMPRESSION = 4;

  /** Parameters or a result, which go by the rules of {@link Wire} and not by those of LSP4J. */
  record Payload<T>(Type type, T value) {}

  private final DataInputStream in;
  private final DataOutputStream out;
  private final int mostBytes;
  private final MessageJsonHandler json;
  private final Map<String, Type> results = new ConcurrentHashMap<>();
  private final AtomicLong bytes = new AtomicLong();

  /**
   * A channel that reads one type of parameters.
   *
   * @param parameters of all requests and notifications that arrive
   */
  Channel(InputStream in, OutputStream out, Gson wire, Class<?> parameters, int mostBytes) {
    this.in = new DataInputStream(in);
    this.out = new DataOutputStream(out);
    this.mostBytes = mostBytes;
    json =
        new MessageJsonHandler(
            Map.of(),
            gson -> gson.disableHtmlEscaping().registerTypeAdapterFactory(new Payloads(wire))) {
          @Override
          public JsonRpcMethod getJsonRpcMethod(String name) {
            return name.equals(CANCEL_METHOD.getMethodName())
                ? CANCEL_METHOD
                : JsonRpcMethod.request(
                    name, payload(results.getOrDefault(name, Void.class)), payload(parameters));
          }
        };
  }

  private static Type payload(Type content) {
    return TypeToken.getParameterized(Payload.class, content).getType();
  }

  /** Tells which request a response belongs to. */
  void resolveBy(MethodProvider requests) {
    json.setMethodProvider(requests);
  }

  /** Comes before a request. */
  void expect(String method, Type result) {
    results.put(
        method, result instanceof Class<?> plain ? methodType(plain).wrap().returnType() : result);
  }

  /** How many bytes have passed in both directions. */
  long bytes() {
    return bytes.get();
  }

  /** A message to a side that has gone is dropped: {@link #read} tells of that. */
  void send(Message message) {
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(COMPRESSION);
    try (Writer text =
        new BufferedWriter(
            new OutputStreamWriter(new DeflaterOutputStream(frame, deflater), UTF_8))) {
      json.serialize(message, text);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    } finally {
      deflater.end();
    }
    bytes.addAndGet(Integer.BYTES + frame.size());
    synchronized (out) {
      try {
        out.writeInt(frame.size());
        frame.writeTo(out);
        out.flush();
      } catch (IOException gone) {
        return;
      }
    }
  }

  /**
   * The next message.
   *
   * @throws EOFException if the other side has gone
   */
  Message read() throws IOException {
    int length = in.readInt();
    if (length < 0 || length > mostBytes) {
      throw tooLong();
    }
    byte[] frame = in.readNBytes(length);
    if (frame.length < length) {
      throw new EOFException();
    }
    bytes.addAndGet(Integer.BYTES + length);
    Bounded inflated = new Bounded(frame);
    try (Reader text = new InputStreamReader(inflated, UTF_8)) {
      Message message = json.parseMessage(text);
      if (message != null) {
        return message;
      }
    } catch (RuntimeException malformed) {
      throw inflated.isPastLimit() ? tooLong() : new IOException("a message is damaged", malformed);
    }
    throw new IOException("a message is empty");
  }

  private IOException tooLong() {
    return new IOException("a message is longer than the limit of " + (mostBytes >> 20) + " MiB");
  }

  private final class Bounded extends InflaterInputStream {
    private long length;

    Bounded(byte[] frame) {
      super(new ByteArrayInputStream(frame));
    }

    boolean isPastLimit() {
      return length > mostBytes;
    }

    @Override
    public int read(byte[] into, int offset, int most) throws IOException {
      int count = super.read(into, offset, most);
      length += Math.max(0, count);
      if (isPastLimit()) {
        throw tooLong();
      }
      return count;
    }
  }

  private record Payloads(Gson wire) implements TypeAdapterFactory {
    @Override
    public <T> @Nullable TypeAdapter<T> create(Gson envelope, TypeToken<T> asked) {
      if (asked.getRawType() != Payload.class) {
        return null;
      }
      return Wire.cast(
          new TypeAdapter<Payload<?>>() {
            @Override
            public void write(JsonWriter out, Payload<?> payload) {
              wire.toJson(payload.value, payload.type, out);
            }

            @Override
            public Payload<?> read(JsonReader in) {
              Type type = ((ParameterizedType) asked.getType()).getActualTypeArguments()[0];
              Object value = wire.fromJson(in, type);
              return new Payload<>(type, Objects.requireNonNull(value));
            }
          });
    }
  }
}
