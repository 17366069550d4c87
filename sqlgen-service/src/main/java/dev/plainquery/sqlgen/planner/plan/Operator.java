package dev.plainquery.sqlgen.planner.plan;

public enum Operator {
    EQUAL("=", "is"),
    OVER(">", "is over"),
    AT_LEAST(">=", "is at least"),
    UNDER("<", "is under"),
    AT_MOST("<=", "is at most");

    private final String sign;
    private final String words;

    Operator(String sign, String words) {
        this.sign = sign;
        this.words = words;
    }

    public String sign() {
        return sign;
    }

    public String words() {
        return words;
    }
}
