/** OTF 1.x, the text format of VampirTrace, plain or compressed with zlib. */
@NullMarked
package io.rankline.formats.otf;

import org.jspecify.annotations.NullMarked;
