package dev.plainquery.executor.connections;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plainquery.catalog.ConnectionSettings;
import dev.plainquery.events.errors.ErrorCode;
import dev.plainquery.events.errors.FailureException;
import dev.plainquery.events.json.Json;
import dev.plainquery.events.query.Checkpoint;
import dev.plainquery.runtime.http.RequestBodies;
import java.time.DateTimeException;
import java.time.Month;
import java.time.ZoneId;
import java.util.Currency;
import java.util.regex.Pattern;

/** Some fields of a connection's settings, to lay over the rest. A null puts a field back to its default. */
public record SettingsEdit(ObjectNode fields) {
    private static final ObjectNode DEFAULTS = Json.MAPPER.valueToTree(ConnectionSettings.DEFAULTS);
    private static final Pattern FUNCTION_NAME =
            Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*(\\.[\\p{L}_][\\p{L}\\p{N}_$]*)?");

    /** Takes the settings out of a request that holds other fields too. */
    static SettingsEdit takenFrom(ObjectNode request) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        DEFAULTS.fieldNames().forEachRemaining(name -> {
            JsonNode value = request.remove(name);
            // A form sends the fields that were left blank too.
            if (value != null && !(value.isTextual() && value.asText().isBlank())) {
                fields.set(name, value);
            }
        });
        return new SettingsEdit(fields);
    }

    public ConnectionSettings appliedTo(ConnectionSettings current) {
        ObjectNode merged = Json.MAPPER.valueToTree(current);
        fields.properties().forEach(field -> {
            if (field.getValue().valueStream().anyMatch(JsonNode::isNull)) {
                throw invalid(field.getKey(), "may not hold a null");
            }
            boolean cleared = field.getValue().isNull()
                    || (field.getValue().isTextual()
                            && field.getValue().asText().isBlank());
            merged.set(field.getKey(), cleared ? DEFAULTS.get(field.getKey()) : field.getValue());
        });
        requireZone(merged.path("time_zone").asText());
        return checked(RequestBodies.convert(merged, ConnectionSettings.class));
    }

    private static void requireZone(String zone) {
        try {
            var unused = ZoneId.of(zone);
        } catch (DateTimeException exception) {
            throw invalid("time_zone", "must name a zone, such as Europe/Oslo");
        }
    }

    private static ConnectionSettings checked(ConnectionSettings settings) {
        if (settings.fiscalYearStartMonth() < 1 || settings.fiscalYearStartMonth() > Month.DECEMBER.getValue()) {
            throw invalid("fiscal_year_start_month", "must be from 1 to 12");
        }
        if (settings.checkpoints().contains(Checkpoint.COST)) {
            throw invalid("checkpoints", "may hold plan, sql and error; cost_threshold sets the checkpoint on cost");
        }
        if (settings.costThreshold() != null
                && !(settings.costThreshold() >= 0 && Double.isFinite(settings.costThreshold()))) {
            throw invalid("cost_threshold", "must be a number of 0 or more");
        }
        if (settings.currency() != null
                && Currency.getAvailableCurrencies().stream()
                        .noneMatch(known -> known.getCurrencyCode().equals(settings.currency()))) {
            throw invalid("currency", "must be an ISO 4217 code, such as EUR");
        }
        if (!settings.extraFunctions().stream().allMatch(FUNCTION_NAME.asMatchPredicate())) {
            throw invalid("extra_functions", "must hold names of functions, with or without a schema");
        }
        return settings;
    }

    static FailureException invalid(String field, String rule) {
        return new FailureException(ErrorCode.INVALID_REQUEST, "The field \"" + field + "\" " + rule + ".");
    }
}
