package dev.plainquery.events.query;

public record Usage(int modelCalls, int promptTokens, int completionTokens) {
    public static final Usage NONE = new Usage(0, 0, 0);

    public Usage plus(Usage other) {
        return new Usage(
                modelCalls + other.modelCalls,
                promptTokens + other.promptTokens,
                completionTokens + other.completionTokens);
    }
}
