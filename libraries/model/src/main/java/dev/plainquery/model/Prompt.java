package dev.plainquery.model;

/** @param mostOutputTokens the cap for the answer alone: a model that is seen to reason gets more */
public record Prompt(String system, String user, double temperature, int mostOutputTokens) {

    private static final int CHARACTERS_PER_TOKEN = 4;

    public static int estimateTokens(String text) {
        return Math.ceilDiv(text.length(), CHARACTERS_PER_TOKEN);
    }

    /** Without the output cap. */
    public int estimatedTokens() {
        return estimateTokens(system) + estimateTokens(user);
    }
}
