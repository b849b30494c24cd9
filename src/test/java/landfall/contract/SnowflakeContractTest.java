package landfall.contract;

import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(
        named = "LANDFALL_TEST_SNOWFLAKE",
        matches = ".+",
        disabledReason = "LANDFALL_TEST_SNOWFLAKE is not set")
class SnowflakeContractTest extends ServerContract {
    @Override
    String getUrl() {
        return System.getenv("LANDFALL_TEST_SNOWFLAKE");
    }
}
