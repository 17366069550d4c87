package dev.plainquery.executor.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.Failure;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.ConnectionStamp;
import dev.plainquery.events.query.Usage;
import dev.plainquery.executor.reports.ResultShape.Grain;
import dev.plainquery.executor.reports.ResultShape.Output;
import dev.plainquery.executor.reports.ResultShape.Role;
import dev.plainquery.model.Completion;
import dev.plainquery.model.Model;
import dev.plainquery.model.Models;
import dev.plainquery.model.Prompt;
import dev.plainquery.sql.dialect.engine.ResultColumn;
import dev.plainquery.sql.dialect.engine.Rows;
import dev.plainquery.testing.Queries;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class NarrationTest {
    private static final String COMPUTED = "Revenue totals 1,234,600.50 in 2 cities.";
    private static final Rows ROWS = new Rows(
            List.of(new ResultColumn("city", ValueType.TEXT), new ResultColumn("revenue", ValueType.DECIMAL)),
            List.of(
                    List.of(new TextNode("Pune"), new DecimalNode(new BigDecimal("1234650.50"))),
                    List.of(new TextNode("Oslo"), new DecimalNode(new BigDecimal("-50")))),
            false);

    private final List<Prompt> prompts = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "In 2025, Pune took 1,234,650.50 of a total of 1234600.5.",
                "Two cities took about $1.2 million.",
                "Oslo stands at -50."
            })
    void supportedProseStands(String prose) {
        Report report = narrate("rows", prose, ResultShape.NEVER_CUT);
        assertThat(report.response()).isEqualTo(prose);
        assertThat(report.usage().modelCalls()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The total is 1,234,700.50.", "Oslo stands at 50.", "Three cities sold.", "Pune took twice as much.",
                        "About 1.3M in all.",
                "About 1 million in all.", "Pune grew by 12%.", "It was so in 2024.", "Pune took ٧٧ more.", ""
            })
    void unsupportedProseIsReplaced(String prose) {
        assertThat(narrate("rows", prose, ResultShape.NEVER_CUT).response()).startsWith(COMPUTED);
    }

    @Test
    void proseOnACutResultSaysSo() {
        assertThat(narrate("rows", "The total is 1,234,600.50.", 2).response())
                .endsWith("This covers only the 2 rows shown.");
    }

    @Test
    void aFailingModelCostsOnlyTheProse() {
        assertThat(narrate("rows", null, ResultShape.NEVER_CUT).response()).startsWith(COMPUTED);
    }

    @Test
    void rowsReachNoModelUnlessShared() {
        assertThat(narrate("samples", "Pune leads.", ResultShape.NEVER_CUT).response())
                .startsWith(COMPUTED);
        assertThat(prompts).isEmpty();
    }

    private Report narrate(String sharing, String prose, long cutAt) {
        ObjectNode settings = Json.MAPPER.valueToTree(ConnectionSettings.DEFAULTS);
        return new Reports(new Models(null, new Talker(prose, prompts)))
                .write(
                        Queries.asking("Revenue by city in 2025", new ConnectionStamp(UUID.randomUUID(), "shop", 1, 1)),
                        Json.read(settings.put("share_with_model", sharing).toString(), ConnectionSettings.class),
                        ROWS,
                        new ResultShape(
                                List.of(
                                        new Output(Role.LABEL, null, false, false),
                                        new Output(Role.AMOUNT, null, false, false)),
                                Grain.GROUPS,
                                cutAt));
    }

    /** @param prose null for a model that is down */
    private record Talker(String prose, List<Prompt> prompts) implements Model {
        @Override
        public String name() {
            return "talker";
        }

        @Override
        public Completion complete(Prompt prompt, Instant deadline) {
            prompts.add(prompt);
            if (prose == null) {
                throw new FailureException(ErrorCode.MODEL_UNAVAILABLE, "Down.");
            }
            return new Completion(prose, new Usage(1, 10, 10), false);
        }

        @Override
        public Optional<Failure> probe() {
            return Optional.empty();
        }

        @Override
        public int contextTokens() {
            return 4000;
        }
    }
}
