package landfall.ui.table;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import landfall.base.MessageFormatter;
import landfall.db.DatabaseAddress;
import landfall.ui.common.BackgroundService;
import landfall.ui.common.BannerStack;
import landfall.ui.common.ControlFactory;
import landfall.ui.common.DatabaseSelection;
import landfall.ui.common.PageStack;
import org.kordamp.ikonli.feather.Feather;

/// A table of rows loaded from the selected database, filtered by a search field.
public final class SearchableTable<R> {
    public final TableView<R> table;

    /// True if the last load succeeded and returned no rows, regardless of the filter.
    public final BooleanProperty empty = new SimpleBooleanProperty();

    /// The title, the search field, the database picker and the Refresh button, with any load failure below them.
    public final Node header;

    private final DatabaseSelection database;
    private final Function<DatabaseAddress, List<R>> rowLoader;
    private final Function<R, String> searchTextExtractor;
    private final BackgroundService<List<R>> loadService = new BackgroundService<>();
    private final TextField searchField;
    private List<R> allRows = List.of();

    /// @param rowNoun the singular name of a row, used in labels and node ids
    /// @param rowLoader loads the rows; runs on a background thread
    /// @param searchTextExtractor returns the text of a row that the search is matched against
    public SearchableTable(
            String title,
            String rowNoun,
            DatabaseSelection database,
            Function<DatabaseAddress, List<R>> rowLoader,
            Function<R, String> searchTextExtractor) {
        this.database = database;
        this.rowLoader = rowLoader;
        this.searchTextExtractor = searchTextExtractor;
        table = ControlFactory.assignId(
                TableViewFactory.createFittedTable(title, "No " + rowNoun + " matches."), rowNoun + "s");
        searchField = ControlFactory.assignId(
                ControlFactory.createSearchField("Search " + rowNoun + "s"), "search-" + rowNoun + "s");
        table.getPlaceholder().visibleProperty().bind(searchField.textProperty().isNotEmpty());
        header = new VBox(
                8,
                ControlFactory.createRow(
                        ControlFactory.createTitle(title),
                        ControlFactory.createSpacer(),
                        searchField,
                        database.createPicker(),
                        ControlFactory.createIconButton("Refresh", Feather.REFRESH_CW, this::refresh)),
                BannerStack.of(loadService));
        searchField.textProperty().addListener((_, _, _) -> applyFilter());
        TableViewFactory.linkSearchField(searchField, table);
        ControlFactory.registerShortcut(header, "Shortcut+F", searchField::requestFocus);
        ControlFactory.registerShortcut(header, "F5", this::refresh);
        // Clears the rows on failure, because they may belong to the previously selected database.
        loadService.failureProperty().addListener((_, _, failure) -> {
            if (failure != null) {
                setRows(List.of());
                empty.set(false);
            }
        });
        database.addChangeListener(() -> {
            if (PageStack.isShown(header)) {
                refresh();
            }
        });
    }

    public void refresh() {
        Supplier<DatabaseAddress> addressSupplier = database.getAddressSupplier();
        loadService.start(_ -> rowLoader.apply(addressSupplier.get()), this::setRows);
    }

    /// Returns all loaded rows, regardless of the filter.
    public List<R> getAllRows() {
        return allRows;
    }

    private void setRows(List<R> rows) {
        allRows = rows;
        empty.set(rows.isEmpty());
        applyFilter();
    }

    private void applyFilter() {
        String searchText = MessageFormatter.normalizeName(searchField.getText());
        table.getSelectionModel().clearSelection();
        table.getItems()
                .setAll(allRows.stream()
                        .filter(row -> MessageFormatter.normalizeName(searchTextExtractor.apply(row))
                                .contains(searchText))
                        .toList());
        table.getSelectionModel().selectFirst();
    }
}
