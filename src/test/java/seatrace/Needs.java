package seatrace;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares the programs that a test uses. If one is missing or unusable, the test is skipped before its body runs; where
 * SEATRACE_REQUIRE_SERVERS is set, it fails. A program that is not declared looks missing even where it is installed.
 *
 * <p>One case of a parameterized test declares by its arguments: {@code Engine.MYSQL} or {@code "mysql"}, a {@link Program}, or
 * a set of them. That does not hold for a test tagged "fast", which starts no server.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Needs {
    Program[] value() default {};

    /** Programs that the test uses where they work, and does without elsewhere. */
    Program[] ifInstalled() default {};
}
