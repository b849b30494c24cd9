package landfall.ui.specs;

import landfall.catalog.Run;
import landfall.testing.LocalPostgres;

/// Runs the tests of [SpecsScreenTest] on PostgreSQL, with the window as one client and the test as another.
class SpecsOnPostgresTest extends SpecsScreenTest {
    private final String schema = "specs_" + Run.newId();

    @Override
    String getDatabaseOption() {
        LocalPostgres.executeSql("CREATE SCHEMA IF NOT EXISTS " + schema);
        return LocalPostgres.getUrl() + "&currentSchema=" + schema;
    }
}
