package dev.plainquery.executor.descriptions;

import com.glaforge.i18n.io.SmartEncodingInputStream;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.ReadableWorkbook;

/** Reads a file's cells. */
final class Sheets {
    private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
    private static final int MOST_ROWS = 500_000;
    private static final int MOST_COLUMNS = 100;
    private static final long MOST_UNPACKED_BYTES = 200L * 1024 * 1024;
    /** The library does not look at the last bytes of its buffer, so the buffer is longer than the file. */
    private static final int UNCHECKED_TAIL = 8;

    private Sheets() {}

    static boolean isWorkbook(byte[] file) {
        return startsWith(file, "504b0304");
    }

    private static boolean startsWith(byte[] file, String hexadecimal) {
        return HexFormat.of().formatHex(file, 0, Math.min(file.length, 4)).equals(hexadecimal);
    }

    /** One reading for each delimiter that the file could be meant with. */
    static List<Sheet> readingsOfCsv(byte[] file) {
        if (startsWith(file, "d0cf11e0")) {
            throw unreadable("The catalog file is an old Excel workbook, or is locked with a password.");
        }
        String text = decoded(file);
        return DELIMITERS.stream()
                .filter(text::contains)
                .map(delimiter -> csv(text, delimiter))
                .toList();
    }

    /** Unicode, or else the code page in which Excel saves a plain CSV file on Western Windows. */
    private static String decoded(byte[] file) {
        try (Reader reader = new SmartEncodingInputStream(
                        new ByteArrayInputStream(file), file.length + UNCHECKED_TAIL, Charset.forName("windows-1252"))
                .getReader()) {
            return IOUtils.toString(reader);
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    private static Sheet csv(String text, String delimiter) {
        CSVFormat format = CSVFormat.EXCEL
                .builder()
                .setDelimiter(delimiter)
                .setLenientEof(false)
                .setIgnoreSurroundingSpaces(!delimiter.equals("\t"))
                .get();
        List<Sheet.Row> rows = new ArrayList<>();
        int line = 1;
        try (CSVParser parser = format.parse(new StringReader(text))) {
            for (CSVRecord record : parser) {
                add(
                        rows,
                        new Sheet.Row(line, record.stream().limit(MOST_COLUMNS).toList()));
                line = (int) parser.getCurrentLineNumber() + 1;
            }
            return new Sheet(rows, delimiter, null);
        } catch (IOException | UncheckedIOException exception) {
            return new Sheet(rows, delimiter, line);
        }
    }

    static List<Sheet> ofWorkbook(byte[] file) {
        try {
            refuseIfHuge(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(file))) {
                List<Sheet> sheets = new ArrayList<>();
                for (var worksheet : workbook.getSheets().toList()) {
                    List<Sheet.Row> rows = new ArrayList<>();
                    try (var stream = worksheet.openStream()) {
                        stream.forEach(row -> add(
                                rows,
                                new Sheet.Row(
                                        row.getRowNum(),
                                        IntStream.range(0, Math.min(row.getCellCount(), MOST_COLUMNS))
                                                .mapToObj(row::getCellText)
                                                .toList())));
                    }
                    sheets.add(new Sheet(rows, "", null));
                }
                return sheets;
            }
        } catch (FailureException known) {
            throw known;
        } catch (IOException | RuntimeException exception) {
            throw unreadable("The catalog file is not an XLSX workbook that can be read.");
        }
    }

    private static void refuseIfHuge(byte[] file) throws IOException {
        try (ZipFile parts = ZipFile.builder().setByteArray(file).get()) {
            long left = MOST_UNPACKED_BYTES;
            for (ZipArchiveEntry part : Collections.list(parts.getEntries())) {
                try (InputStream unpacked = parts.getInputStream(part)) {
                    left -= IOUtils.skip(unpacked, left);
                }
            }
            if (left == 0) {
                throw new FailureException(ErrorCode.TOO_LARGE, "The workbook unpacks to more than 200 MB.");
            }
        }
    }

    private static void add(List<Sheet.Row> rows, Sheet.Row row) {
        if (rows.size() == MOST_ROWS) {
            throw new FailureException(ErrorCode.TOO_LARGE, "The catalog file has more than " + MOST_ROWS + " rows.");
        }
        if (row.width() > 0) {
            rows.add(row);
        }
    }

    static FailureException unreadable(String message) {
        return new FailureException(
                ErrorCode.INVALID_REQUEST,
                message,
                "Save it as CSV or XLSX, with the headings table, column and description.");
    }
}
