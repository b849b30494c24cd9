/// Support for SQL Server 2016 and later, and Azure SQL.
@NullMarked
package landfall.db.sqlserver;

import org.jspecify.annotations.NullMarked;
