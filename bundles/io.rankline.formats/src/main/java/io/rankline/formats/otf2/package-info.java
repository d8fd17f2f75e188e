/** OTF2, the binary format of Score-P, EZTrace and TAU. */
@NullMarked
package io.rankline.formats.otf2;

import org.jspecify.annotations.NullMarked;
