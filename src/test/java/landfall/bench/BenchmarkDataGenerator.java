package landfall.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import landfall.base.MessageFormatter;

/// Writes the benchmark's input files. The random generators are seeded, so every run reads identical data.
final class BenchmarkDataGenerator {
    static final String HEADER =
            "ClaimID,MemberID,ProviderID,Payer,ServiceDate,ReceivedAt,CPT,Diagnosis,Zip,Units,Charge,Paid,Emergency,Note";
    private static final String[] PAYERS = {
        "Northwind Health", "Harbor Mutual", "Summit Care", "Lakeside", "Prairie Plan"
    };
    private static final String[] NOTES = {
        "", "", "routine", "follow-up", "\"seen, then referred\"", "\"said \"\"urgent\"\"\"", "resubmitted"
    };
    private static final long PRIME = 1_000_000_007;

    /// The main workload and its variants.
    enum WorkloadKind {
        MAIN,
        DOLLARS_AND_US_DATES,
        LONG_QUOTED_TEXT,
        COMPOSITE_TEXT_KEY,
        NO_KEY,
        TENTH_INVALID
    }

    private BenchmarkDataGenerator() {}

    /// Writes `rowCount` claims with unsorted keys to `file`. If `includeUpdates` is true, changes 10% of the rows
    /// and appends 2% more.
    static Path writeClaims(Path file, int rowCount, WorkloadKind workloadKind, boolean includeUpdates)
            throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write((workloadKind == WorkloadKind.NO_KEY
                            ? HEADER.replace("ID", "").replace("Claim,", "Amount,")
                            : HEADER)
                    + "\n");
            for (int rowIndex = 0; rowIndex < (includeUpdates ? rowCount + rowCount / 50 : rowCount); rowIndex++) {
                out.write(
                        String.join(",", generateClaim(rowIndex, workloadKind, includeUpdates && rowIndex % 10 == 3)));
                out.write('\n');
            }
        }
        return file;
    }

    static String[] generateClaim(int rowIndex, WorkloadKind workloadKind, boolean changed) {
        SplittableRandom random = new SplittableRandom(rowIndex);
        long id = 1 + (rowIndex + 1L) * 618_033_989 % PRIME;
        LocalDate serviceDate = LocalDate.of(2025, 1, 1).plusDays(random.nextInt(700));
        long cents = 500L + random.nextInt(499_500);
        boolean unpaid = random.nextInt(20) == 0;
        boolean useUsFormat = workloadKind == WorkloadKind.DOLLARS_AND_US_DATES;
        boolean useCompositeKey = workloadKind == WorkloadKind.COMPOSITE_TEXT_KEY;
        return new String[] {
            useCompositeKey ? "C-" + (1 + (rowIndex / 4 + 1L) * 618_033_989 % PRIME) : String.valueOf(id),
            "M" + (useCompositeKey ? 10_000_000 + rowIndex % 4 : 10_000_000 + random.nextInt(400_000)),
            String.valueOf(1000 + random.nextInt(9000)),
            PAYERS[random.nextInt(PAYERS.length)],
            useUsFormat
                    ? serviceDate.getMonthValue() + "/" + serviceDate.getDayOfMonth() + "/" + serviceDate.getYear()
                    : serviceDate.toString(),
            serviceDate.plusDays(3) + " " + (10 + random.nextInt(14)) + ":" + (10 + random.nextInt(50)) + ":"
                    + (10 + random.nextInt(50)),
            String.valueOf(70_000 + random.nextInt(29_000)),
            (char) ('A' + random.nextInt(20)) + "" + (10 + random.nextInt(90)) + "." + random.nextInt(10),
            String.valueOf(100_000 + random.nextInt(100_000)).substring(1),
            workloadKind == WorkloadKind.TENTH_INVALID && rowIndex % 10 == 7
                    ? "1,extra"
                    : String.valueOf(1 + random.nextInt(9)),
            formatMoney(cents, useUsFormat),
            changed ? formatMoney(cents, useUsFormat) : unpaid ? "" : formatMoney(cents * 6 / 10, useUsFormat),
            String.valueOf(random.nextInt(8) == 0),
            workloadKind == WorkloadKind.LONG_QUOTED_TEXT
                    ? '"'
                            + "Seen today, and resting.\nNo change since the \"\"last\"\" visit. "
                                    .repeat(1 + random.nextInt(14))
                            + rowIndex
                            + '"'
                    : NOTES[random.nextInt(NOTES.length)]
        };
    }

    private static String formatMoney(long cents, boolean useUsFormat) {
        String amount = BigDecimal.valueOf(cents, 2).toPlainString();
        return useUsFormat ? "\"$" + MessageFormatter.groupDigits(amount) + '"' : amount;
    }

    static Path writeWideFile(Path file, int rowCount) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(IntStream.range(1, 500).mapToObj(i -> "Field" + i).collect(joining(",", "ID,", "\n")));
            for (int rowIndex = 0; rowIndex < rowCount; rowIndex++) {
                out.write(IntStream.range(1, 500)
                        .mapToObj(i -> i % 3 == 0
                                ? PAYERS[random.nextInt(5)]
                                : i % 3 == 1
                                        ? formatMoney(random.nextInt(99_999), false)
                                        : String.valueOf(random.nextInt(9999)))
                        .collect(joining(",", rowIndex + ",", "\n")));
            }
        }
        return file;
    }

    static Path writeGzip(Path sourceFile) throws IOException {
        Path gzipFile = sourceFile.resolveSibling(sourceFile.getFileName() + ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzipFile), 1 << 16)) {
            Files.copy(sourceFile, out);
        }
        return gzipFile;
    }

    static Path writeWorkbook(Path file, int rowCount) throws IOException {
        try (OutputStream out = Files.newOutputStream(file);
                var workbook = new org.dhatim.fastexcel.Workbook(out, "bench", "1.0")) {
            var sheet = workbook.newWorksheet("Claims");
            for (int rowIndex = 0; rowIndex <= rowCount; rowIndex++) {
                String[] cells =
                        rowIndex == 0 ? HEADER.split(",", -1) : generateClaim(rowIndex, WorkloadKind.MAIN, false);
                for (int i = 0; i < cells.length; i++) {
                    if (cells[i].matches("[1-9][\\d.]*")) {
                        sheet.value(rowIndex, i, new BigDecimal(cells[i]));
                    } else {
                        sheet.inlineString(rowIndex, i, cells[i].replace("\"", ""));
                    }
                }
                if (rowIndex % 5000 == 0) {
                    sheet.flush();
                }
            }
        }
        return file;
    }
}
