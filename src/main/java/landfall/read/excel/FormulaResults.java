package landfall.read.excel;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/// Determines whether a formula cell has a stored result. Fastexcel reports a result of empty text and a missing
/// result alike, so this class reads the cell's type attribute from the sheet's XML. It opens the file only when it
/// meets such a cell. Not thread-safe.
final class FormulaResults implements AutoCloseable {
    private final Path workbookPath;
    private final String sheetRelationshipId;
    private @Nullable ZipFile zip;
    private @Nullable XMLStreamReader sheetReader;
    private @Nullable Boolean hasPlaceholderZeros;

    /// The number of `c` elements that `sheetReader` has passed.
    private long readCellCount;

    FormulaResults(Path workbookPath, String sheetRelationshipId) {
        this.workbookPath = workbookPath;
        this.sheetRelationshipId = sheetRelationshipId;
    }

    /// Returns whether `cell` is a formula that has never been calculated.
    ///
    /// @param cellNumber the 1-based index of the cell among the sheet's `c` elements; it must
    /// increase with each call
    boolean isUncalculated(Cell cell, long cellNumber) {
        if (cell.getFormula() == null) {
            return false;
        }
        try {
            return switch (cell.getRawValue()) {
                case null -> true;
                case "" -> !hasTextType(cellNumber);
                case "0" -> hasPlaceholderZeros();
                default -> false;
            };
        } catch (IOException | XMLStreamException e) {
            throw new UncheckedIOException(new IOException("Could not read the formulas of " + workbookPath, e));
        }
    }

    private boolean hasTextType(long cellNumber) throws IOException, XMLStreamException {
        if (sheetReader == null) {
            sheetReader = openSheet();
        }
        while (readCellCount < cellNumber && advanceTo(sheetReader, "c")) {
            readCellCount++;
        }
        String type = sheetReader.getAttributeValue(null, "t");
        return "str".equals(type) || "inlineStr".equals(type);
    }

    /// Returns whether the workbook requests a calculation on load and no formula of the sheet has a result other
    /// than 0. XlsxWriter stores 0 for every formula, because it cannot calculate.
    private boolean hasPlaceholderZeros() throws IOException, XMLStreamException {
        if (hasPlaceholderZeros == null) {
            XMLStreamReader workbookReader = openPart("xl/workbook.xml");
            String fullCalcOnLoad = advanceTo(workbookReader, "calcPr")
                    ? workbookReader.getAttributeValue(null, "fullCalcOnLoad")
                    : null;
            hasPlaceholderZeros = ("1".equals(fullCalcOnLoad) || "true".equals(fullCalcOnLoad)) && !hasNonzeroResult();
        }
        return hasPlaceholderZeros;
    }

    private boolean hasNonzeroResult() throws IOException, XMLStreamException {
        XMLStreamReader reader = openSheet();
        String previousElement = "";
        while (reader.hasNext()) {
            if (reader.next() == XMLStreamReader.START_ELEMENT) {
                String element = reader.getLocalName();
                if (previousElement.equals("f")
                        && element.equals("v")
                        && !reader.getElementText().matches("0?")) {
                    return true;
                }
                previousElement = element;
            }
        }
        return false;
    }

    private XMLStreamReader openSheet() throws IOException, XMLStreamException {
        XMLStreamReader reader = openPart("xl/_rels/workbook.xml.rels");
        while (advanceTo(reader, "Relationship")) {
            if (sheetRelationshipId.equals(reader.getAttributeValue(null, "Id"))) {
                String target = reader.getAttributeValue(null, "Target");
                return openPart(target.startsWith("/") ? target.substring(1) : "xl/" + target);
            }
        }
        throw new IOException("The workbook has no relationship " + sheetRelationshipId + ".");
    }

    /// Opens the part `name`. Its stream is closed with `zip`.
    private XMLStreamReader openPart(String name) throws IOException, XMLStreamException {
        if (zip == null) {
            zip = new ZipFile(workbookPath.toFile());
        }
        ZipEntry entry = zip.stream()
                .filter(candidate -> candidate.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IOException("The workbook has no part " + name + "."));
        InputStream in = zip.getInputStream(entry);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // The default limit of 100,000 characters also counts the predefined entities, such as `&quot;`.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        return factory.createXMLStreamReader(in);
    }

    private static boolean advanceTo(XMLStreamReader reader, String element) throws XMLStreamException {
        while (reader.hasNext()) {
            if (reader.next() == XMLStreamReader.START_ELEMENT
                    && reader.getLocalName().equals(element)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() throws IOException {
        if (zip != null) {
            zip.close();
        }
    }
}
