package io.rankline.formats.output;

import io.rankline.model.RecordStream;
import io.rankline.model.ValueType;
import java.util.List;

/**
 * What OTF and OTF2 define an attribute by.
 *
 * @param repeat how many attributes of the event before it have its name, as no id may come twice
 */
public record AttributeKey(int label, ValueType type, int repeat) {
  /** The key of the attribute at an index, as a value of some type. */
  public static AttributeKey of(List<RecordStream.Attribute> all, int index, ValueType type) {
    int label = all.get(index).label();
    int repeat = 0;
    for (int i = 0; i < index; i++) {
      repeat += all.get(i).label() == label ? 1 : 0;
    }
    return new AttributeKey(label, type, repeat);
  }
}
