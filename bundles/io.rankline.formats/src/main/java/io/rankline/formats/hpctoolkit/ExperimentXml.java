package io.rankline.formats.hpctoolkit;

import io.rankline.model.SourceLocation;
import io.rankline.model.TraceException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads the calling-context tree in {@code experiment.xml}, which databases had until 2022. */
final class ExperimentXml {
  private static final String ROOT = "<HPCToolkitExperiment";
  private static final long MICROSECONDS = 1_000_000;

  /** The JDK's limits count {@code &lt;} too. With no DTD, no other entity can exist. */
  private static final List<String> LIFTED_LIMITS =
      List.of("maxElementDepth", "totalEntitySizeLimit", "maxGeneralEntitySizeLimit");

  private final XMLStreamReader xml;
  private final Map<String, String> procedures = new HashMap<>();
  private final Map<String, String> files = new HashMap<>();
  private final Map<Integer, String> kindNames = new HashMap<>();
  private final ContextTree contexts = new ContextTree();

  /** For each open element of the tree, its frame's context and its file. */
  private final IntArrayList frames = new IntArrayList();

  private final Map<Integer, String> fileByDepth = new HashMap<>();
  private String title = "";
  private long ticksPerSecond = Experiment.NANOSECONDS;

  private ExperimentXml(XMLStreamReader xml) {
    this.xml = xml;
  }

  static Experiment read(Path file) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    for (String limit : LIFTED_LIMITS) {
      factory.setProperty("http://www.oracle.com/xml/jaxp/properties/" + limit, "0");
    }
    int linesBefore = 0;
    try (PushbackReader text =
        new PushbackReader(
            new BufferedReader(
                new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8)),
            ROOT.length())) {
      linesBefore = skipProlog(text, file);
      text.unread(ROOT.toCharArray());
      return new ExperimentXml(factory.createXMLStreamReader(text)).read();
    } catch (XMLStreamException fault) {
      int line =
          linesBefore + (fault.getLocation() == null ? 1 : fault.getLocation().getLineNumber());
      throw new TraceException(file, "the XML is cut off or damaged at line " + line);
    }
  }

  /** Moves past the start of the root, and counts the lines before it. The DTD is never parsed. */
  private static int skipProlog(Reader text, Path file) throws IOException {
    int lines = 0;
    for (int matched = 0; matched < ROOT.length(); ) {
      int next = text.read();
      if (next < 0) {
        throw new TraceException(file, "the XML is cut off before its first element");
      }
      lines += next == '\n' ? 1 : 0;
      matched = next == ROOT.charAt(matched) ? matched + 1 : next == '<' ? 1 : 0;
    }
    return lines;
  }

  private Experiment read() throws XMLStreamException {
    while (xml.hasNext()) {
      int event = xml.next();
      if (event == XMLStreamConstants.START_ELEMENT && frames.isEmpty()) {
        header();
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        frames.add(xml.getLocalName().equals("M") ? ContextTree.ROOT : node(frames.topInt()));
      } else if (event == XMLStreamConstants.END_ELEMENT && !frames.isEmpty()) {
        frames.popInt();
      }
    }
    return new Experiment(title, ticksPerSecond, contexts, kindNames);
  }

  private void header() throws XMLStreamException {
    switch (xml.getLocalName()) {
      case "HPCToolkitExperiment" ->
          ticksPerSecond = attribute("version").matches("2\\.[01]") ? MICROSECONDS : ticksPerSecond;
      case "Header" -> title = attribute("n");
      case "TraceDB" -> ticksPerSecond = attribute("u").isEmpty() ? ticksPerSecond : number("u", 1);
      case "Identifier" -> kindNames.put((int) number("i", 0), attribute("n"));
      case "Procedure" -> procedures.put(attribute("i"), attribute("n"));
      case "File" -> files.put(attribute("i"), attribute("n"));
      case "SecCallPathProfileData" -> frames.add(ContextTree.ROOT);
      default -> {
        // Metrics and modules say nothing of a trace.
      }
    }
  }

  /** Adds an element of the tree, and returns the frame that its children lie in. */
  private int node(int around) throws XMLStreamException {
    String fileId = attribute("f");
    String file =
        fileId.isEmpty()
            ? fileByDepth.getOrDefault(frames.size() - 1, "")
            : files.getOrDefault(fileId, fileId);
    fileByDepth.put(frames.size(), file);
    int frame = around;
    if (xml.getLocalName().equals("PF") || xml.getLocalName().equals("Pr")) {
      String name = frameName(file);
      frame =
          name.isEmpty() ? around : contexts.frame(around, ContextTree.NO_ID, name, source(file));
    }
    if (!attribute("it").isEmpty()) {
      contexts.place(frame, number("it", 0), source(file));
    }
    return frame;
  }

  private String frameName(String file) {
    String name = procedures.getOrDefault(attribute("n"), attribute("n"));
    if (name.isEmpty() || !attribute("a").equals("1")) {
      return name;
    }
    return ContextTree.INLINED
        + (name.equals("<inline>") || name.equals("-")
            ? "inlined from " + ContextTree.lastPart(file) + ": " + attribute("l")
            : name);
  }

  /** Old files give a range of lines, as in "12-15". */
  private @Nullable SourceLocation source(String file) {
    String lines = attribute("l");
    int line = 0;
    for (int i = 0; i < Math.min(lines.length(), 9) && Character.isDigit(lines.charAt(i)); i++) {
      line = 10 * line + Character.digit(lines.charAt(i), 10);
    }
    return line == 0 || file.isEmpty() ? null : new SourceLocation(file, line);
  }

  private String attribute(String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  private long number(String name, long least) throws XMLStreamException {
    try {
      long value = Long.parseLong(attribute(name));
      if (value >= least) {
        return value;
      }
    } catch (NumberFormatException notANumber) {
      throw new XMLStreamException(name, xml.getLocation(), notANumber);
    }
    throw new XMLStreamException(name, xml.getLocation());
  }
}
