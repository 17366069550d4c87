package dev.plainquery.executor.reports;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.catalog.ConnectionSettings.Sharing;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Query;
import dev.plainquery.events.query.Usage;
import dev.plainquery.model.Models;
import dev.plainquery.sql.dialect.engine.Rows;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Makes the words and the summary of an answer. Code computes every figure. */
@Singleton
public final class Reports {
    private final Optional<Narrator> narrator;

    public Reports(Models models) {
        this.narrator = models.chat().map(Narrator::new);
    }

    public Report write(Query query, ConnectionSettings settings, Rows rows, ResultShape shape) {
        Findings findings = Findings.of(query.question(), rows, shape);
        JsonNode summary = Json.MAPPER.valueToTree(Summary.of(findings));
        String computed = Prose.of(findings);
        if (narrator.isEmpty()
                || settings.shareWithModel() != Sharing.ROWS
                || findings.isEmpty()
                || findings.extent() == Findings.Extent.TRUNCATED) {
            return new Report(computed, summary, Usage.NONE);
        }
        Narrator.Narration narration = narrator.get().narrate(query, findings, computed);
        return new Report(narration.text(), summary, narration.usage());
    }
}
