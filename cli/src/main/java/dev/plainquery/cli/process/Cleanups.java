package dev.plainquery.cli.process;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.ReentrantLock;

/** What must be undone when a command ends, by itself or by Ctrl-C: the latest first, and each once. */
public final class Cleanups implements AutoCloseable {

    private final Deque<Step> steps = new ConcurrentLinkedDeque<>();
    private final ReentrantLock running = new ReentrantLock();
    private volatile boolean begun;

    public final class Step {
        private final AutoCloseable action;

        private Step(AutoCloseable action) {
            this.action = action;
        }

        /** There is nothing left to undo. */
        public void dismiss() {
            steps.remove(this);
        }

        /** A step that fails, as when the server has gone, must not keep the later ones from running. */
        public void runNow() {
            running.lock();
            try {
                if (steps.remove(this)) {
                    action.close();
                }
            } catch (Exception failure) {
                System.getLogger(Cleanups.class.getName()).log(System.Logger.Level.DEBUG, "A clean-up failed", failure);
            } finally {
                running.unlock();
            }
        }
    }

    public Step add(AutoCloseable action) {
        Step step = new Step(action);
        steps.push(step);
        return step;
    }

    public boolean hasBegun() {
        return begun;
    }

    /** Returns only when all are done, even if another thread is running them. */
    @Override
    public void close() {
        begun = true;
        running.lock();
        try {
            for (Step step = steps.peek(); step != null; step = steps.peek()) {
                step.runNow();
            }
        } finally {
            running.unlock();
        }
    }
}
