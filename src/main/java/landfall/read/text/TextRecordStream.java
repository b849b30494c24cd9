package landfall.read.text;

import java.io.CharArrayWriter;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.FutureTask;
import landfall.base.ParallelTasks;
import landfall.read.InputLimits;
import landfall.read.RecordStream;
import landfall.read.Row;
import landfall.storage.DecompressedFile;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/// Tokenizes a text file on several threads. Each chunk is tokenized speculatively as if it started at a record
/// boundary, which is nearly always true. If a chunk ends inside quotes, that record is completed from the following
/// chunks, and their speculative results are discarded.
final class TextRecordStream implements RecordStream {
    private final TextFile file;
    private final Tokenizer tokenizer;
    private final DecompressedFile.TrackedStream stream;
    private final TextChunkReader chunkReader;
    /// The chunks that have been read but not yet returned, in file order. Also the lock that guards `chunkReader`.
    private final Deque<Chunk> pendingChunks = new ArrayDeque<>();

    private @Nullable IOException readFailure;
    private long nextLineNumber = 1;

    private final class Chunk {
        final char[] text;
        final FutureTask<Tokenizer.Tokens> tokens = new FutureTask<>(this::tokenize);
        boolean claimed;
        int undecodableOffset;

        Chunk(char[] text) {
            this.text = text;
        }

        private Tokenizer.Tokens tokenize() {
            undecodableOffset = findFirstUndecodable(text);
            return tokenizer.tokenize(text, false, Integer.MAX_VALUE);
        }
    }

    TextRecordStream(
            TextFile file, Tokenizer tokenizer, DecompressedFile.TrackedStream stream, TextChunkReader chunkReader) {
        this.file = file;
        this.tokenizer = tokenizer;
        this.stream = stream;
        this.chunkReader = chunkReader;
    }

    @Override
    public void prefetch() {
        Chunk chunk = null;
        synchronized (pendingChunks) {
            int claimedCount = 0;
            for (Chunk pendingChunk : pendingChunks) {
                claimedCount += pendingChunk.claimed ? 1 : 0;
                chunk = chunk == null && !pendingChunk.claimed ? pendingChunk : chunk;
            }
            if (claimedCount > ParallelTasks.THREAD_COUNT) {
                return;
            }
            if (chunk == null && (chunk = readChunk()) != null) {
                pendingChunks.add(chunk);
            }
            if (chunk == null) {
                return;
            }
            chunk.claimed = true;
        }
        chunk.tokens.run();
    }

    @Override
    public @Nullable List<Row> readRecords() {
        Chunk chunk = pollChunk();
        if (chunk == null) {
            return null;
        }
        chunk.tokens.run();
        Tokenizer.Tokens tokens = ParallelTasks.awaitResult(chunk.tokens);
        List<Row> rows = assignLineNumbers(chunk.text, tokens, chunk.undecodableOffset);
        if (tokens.endOffset() < chunk.text.length) {
            rows.addAll(finishOpenRecord(copySuffix(tokens.endOffset(), chunk.text)));
        }
        return rows;
    }

    private static char[] copySuffix(int start, char[] text) {
        return Arrays.copyOfRange(text, start, text.length);
    }

    private static int findFirstUndecodable(char[] text) {
        for (int offset = 0; offset < text.length; offset++) {
            if (text[offset] == TextChunkReader.UNDECODABLE) {
                return offset;
            }
        }
        return -1;
    }

    private List<Row> finishOpenRecord(char[] recordPrefix) {
        List<Chunk> recordChunks = new ArrayList<>(List.of(new Chunk(recordPrefix)));
        CharArrayWriter joinedText = new CharArrayWriter();
        joinedText.write(recordPrefix, 0, recordPrefix.length);
        int lastAttemptLength = 0;
        boolean hasQuoteSinceLastAttempt = false;
        while (true) {
            Chunk nextChunk = joinedText.size() > InputLimits.MAX_RECORD_LENGTH ? null : pollChunk();
            if (nextChunk != null) {
                recordChunks.add(nextChunk);
                joinedText.write(nextChunk.text, 0, nextChunk.text.length);
                hasQuoteSinceLastAttempt |=
                        ArrayUtils.contains(nextChunk.text, file.format().quote());
            }
            // Retry only after the text has doubled in length, so that a long record takes linear time.
            if (hasQuoteSinceLastAttempt && (nextChunk == null || joinedText.size() >= 2L * lastAttemptLength)) {
                char[] text = joinedText.toCharArray();
                Tokenizer.Tokens recordTokens = tokenizer.tokenize(text, false, 1);
                if (!recordTokens.rows().isEmpty()) {
                    return numberRecordAndRequeueRemainder(text, recordTokens, recordChunks);
                }
                lastAttemptLength = text.length;
                hasQuoteSinceLastAttempt = false;
            }
            if (nextChunk == null) {
                return numberRecordAndRequeueRemainder(
                        recordPrefix, tokenizer.tokenize(recordPrefix, true, 1), recordChunks);
            }
        }
    }

    private List<Row> numberRecordAndRequeueRemainder(
            char[] text, Tokenizer.Tokens recordTokens, List<Chunk> recordChunks) {
        int unconsumedLength =
                recordChunks.stream().mapToInt(chunk -> chunk.text.length).sum() - recordTokens.endOffset();
        synchronized (pendingChunks) {
            for (int i = recordChunks.size() - 1; unconsumedLength > 0; i--) {
                Chunk chunk = recordChunks.get(i);
                int length = chunk.text.length;
                pendingChunks.addFirst(
                        unconsumedLength >= length
                                ? chunk
                                : new Chunk(copySuffix(length - unconsumedLength, chunk.text)));
                unconsumedLength -= length;
            }
        }
        return assignLineNumbers(
                text, recordTokens, findFirstUndecodable(Arrays.copyOf(text, recordTokens.endOffset())));
    }

    /// Converts chunk-relative line numbers to absolute ones, now that all preceding lines are counted. Throws if
    /// `undecodableOffset` is not negative.
    private List<Row> assignLineNumbers(char[] text, Tokenizer.Tokens tokens, int undecodableOffset) {
        if (undecodableOffset >= 0) {
            throw file.createDecodingError(nextLineNumber
                    + new LineIndex(
                                    Arrays.copyOf(text, undecodableOffset + 1),
                                    file.format().rowTerminator())
                            .getLineCount()
                    - 1);
        }
        long lineCount = tokens.getLineCount();
        for (Row row : tokens.rows()) {
            row.shiftLineNumber(nextLineNumber);
        }
        nextLineNumber += lineCount;
        return tokens.rows();
    }

    private @Nullable Chunk pollChunk() {
        synchronized (pendingChunks) {
            Chunk chunk = pendingChunks.isEmpty() ? readChunk() : pendingChunks.poll();
            if (chunk == null && readFailure != null) {
                throw file.createReadError(readFailure, nextLineNumber);
            }
            return chunk;
        }
    }

    /// Returns the next chunk, or null at the end of the file or on failure. A failure is stored in `readFailure`,
    /// so that it is reported after the preceding rows and with its line number.
    private @Nullable Chunk readChunk() {
        try {
            char[] text = readFailure == null ? chunkReader.readChunk() : null;
            return text == null ? null : new Chunk(text);
        } catch (IOException e) {
            readFailure = e;
            return null;
        }
    }

    @Override
    public boolean isLastRecordUnterminated() {
        synchronized (pendingChunks) {
            return chunkReader.isLastLineUnterminated();
        }
    }

    @Override
    public double getFractionRead() {
        return stream.fractionRead().getAsDouble();
    }

    @Override
    public void close() {
        synchronized (pendingChunks) {
            try {
                chunkReader.close();
            } catch (IOException e) {
                throw file.createReadError(e, nextLineNumber);
            }
        }
    }
}
