package dev.plainquery.sqlgen.planner;

import dev.plainquery.events.json.Json;
import dev.plainquery.sql.dialect.Dialect;
import dev.plainquery.sql.dialect.Dialects;
import dev.plainquery.sql.guard.QueryGuard;
import dev.plainquery.testing.TransactSql;

/** Needs no SQL Server: whatever the suite asks of PostgreSQL is also planned in Transact-SQL, for an independent parser to read. */
class SqlServerPhrasingTest extends PostgresPlannerTest {
    private final RulePlanner twin = new RulePlanner();

    @Override
    protected Outcome plan(PlanRequest request) {
        Dialect dialect = Dialects.of("mssql");
        Outcome outcome = super.plan(request);
        if (outcome instanceof Outcome.Planned) {
            PlanRequest same = new PlanRequest(
                    request.question(),
                    request.instructions(),
                    request.conversation(),
                    request.view(),
                    request.settings(),
                    dialect,
                    request.today(),
                    request.values(),
                    request.namesakes());
            QueryGuard guard = new QueryGuard(dialect, request.view().catalog(), request.view(), request.settings());
            TransactSql.requireWellFormed(guard.check(((Outcome.Planned) twin.plan(same)).sql(), false)
                    .executableSql(Json.MAPPER.createObjectNode()));
        }
        return outcome;
    }
}
