package dev.plainquery.sqlgen.joins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.TableName;
import dev.plainquery.sqlgen.Schemas;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class JoinPathsTest {
    private final JoinPaths paths = new JoinPaths(Schemas.catalog(
            "a_country: id",
            "athlete: id, country_id>a_country",
            "club: id, country_id>a_country",
            "signing: club_id>club, athlete_id>athlete",
            "match: id, home_id>club, away_id>club",
            "goal: id, match_id>match",
            "weather: id"));

    @Test
    void goesThroughABridgeTableRatherThanASharedParent() {
        JoinPaths.JoinTree tree = connecting(4, "athlete", "club");
        assertThat(tree.tables()).extracting(TableName::name).containsExactly("athlete", "signing", "club");
        assertThat(tree.joins()).hasSize(2);
    }

    @Test
    void reusesWhatIsJoinedAlready() {
        assertThat(connecting(4, "goal", "athlete", "club").joins()).hasSize(4);
    }

    @Test
    void reportsTablesWithNoPathOrTooLongAOne() {
        JoinPaths.JoinTree tree = connecting(2, "goal", "weather", "athlete");
        assertThat(tree.unreached()).extracting(TableName::name).containsExactly("weather", "athlete");
        assertThat(tree.joins()).isEmpty();
    }

    @Test
    void knowsEachWayToJoinTwoTables() {
        assertThat(paths.alternativesTo(connecting(1, "club", "match").joins().getFirst()))
                .flatExtracting(Relationship::fromColumns)
                .containsExactly("home_id", "away_id");
    }

    private JoinPaths.JoinTree connecting(int longest, String... tables) {
        return paths.connecting(Arrays.stream(tables).map(Schemas::name).toList(), longest);
    }
}
