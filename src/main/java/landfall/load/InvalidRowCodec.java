package landfall.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import landfall.read.InvalidRow;
import org.jspecify.annotations.Nullable;

/// Binary serialization of an [InvalidRow]. A file of serialized rows starts with `FORMAT_VERSION`.
final class InvalidRowCodec {
    static final int FORMAT_VERSION = 1;
    static final int HEADER_BYTES = Integer.BYTES;

    private InvalidRowCodec() {}

    static void write(InvalidRow row, DataOutput out) throws IOException {
        out.writeLong(row.line());
        out.writeInt(row.fieldIndex());
        for (String text : List.of(row.column(), row.value(), row.reason(), row.rawText())) {
            writeText(text, out);
        }
        out.writeInt(row.cells().size());
        for (String cell : row.cells()) {
            writeText(cell, out);
        }
    }

    static InvalidRow read(DataInput in) throws IOException {
        long line = in.readLong();
        int fieldIndex = in.readInt();
        String columnName = requireNonNull(readText(in));
        String value = requireNonNull(readText(in));
        String reason = requireNonNull(readText(in));
        String rawText = requireNonNull(readText(in));
        List<@Nullable String> cells = new ArrayList<>();
        for (int remainingCellCount = in.readInt(); remainingCellCount > 0; remainingCellCount--) {
            cells.add(readText(in));
        }
        return new InvalidRow(line, columnName, fieldIndex, value, reason, rawText, cells);
    }

    private static void writeText(@Nullable String text, DataOutput out) throws IOException {
        byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
        out.writeInt(text == null ? -1 : bytes.length);
        out.write(bytes);
    }

    private static @Nullable String readText(DataInput in) throws IOException {
        int length = in.readInt();
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }
}
