package dev.plainquery.cli.process;

/** Besides these, 2 means a mistake in the arguments, and 130 Ctrl-C. */
public final class ExitCodes {

    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int NEEDS_CLARIFICATION = 3;

    private ExitCodes() {}
}
