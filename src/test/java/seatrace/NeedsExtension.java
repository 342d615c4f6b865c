package seatrace;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import seatrace.scenario.Engine;

/** Carries out {@link Needs} for every test. JUnit finds it through {@code META-INF/services}. */
public final class NeedsExtension
        implements ExecutionCondition, BeforeAllCallback, BeforeEachCallback, InvocationInterceptor, AfterAllCallback {

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return reasonToSkip(annotated(context, Needs::value))
                .map(ConditionEvaluationResult::disabled)
                .orElse(ConditionEvaluationResult.enabled("it has its programs"));
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        declare(context, List.of());
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        declare(context, List.of());
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> body, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        List<Program> programs = context.getTags().contains("fast")
                ? List.of()
                : call.getArguments().stream().flatMap(NeedsExtension::namedBy).toList();
        if (!programs.isEmpty()) {
            reasonToSkip(programs.stream()).ifPresent(Assumptions::abort);
            declare(context, programs);
        }
        body.proceed();
    }

    @Override
    public void afterAll(ExtensionContext context) {
        Program.declare(Set.of());
    }

    private static Stream<Program> namedBy(Object argument) {
        if (argument instanceof Set<?> several) {
            return several.stream().filter(Program.class::isInstance).map(Program.class::cast);
        }
        return argument instanceof Program program
                ? Stream.of(program)
                : argument == Engine.MYSQL || "mysql".equals(argument) ? Stream.of(Program.MYSQL) : Stream.empty();
    }

    private static void declare(ExtensionContext context, Collection<Program> more) {
        Program.declare(Stream.of(
                        annotated(context, Needs::value),
                        annotated(context, Needs::ifInstalled)
                                .filter(program -> program.lack().isEmpty()),
                        more.stream())
                .flatMap(Function.identity())
                .collect(Collectors.toSet()));
    }

    private static Stream<Program> annotated(ExtensionContext context, Function<Needs, Program[]> member) {
        return Stream.concat(context.getTestClass().stream(), context.getTestMethod().stream())
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(Needs.class)))
                .flatMap(needs -> Stream.of(member.apply(needs)));
    }

    private static Optional<String> reasonToSkip(Stream<Program> programs) {
        Optional<String> reason =
                programs.map(Program::lack).flatMap(Optional::stream).findFirst();
        reason.ifPresent(why -> {
            if (System.getenv("SEATRACE_REQUIRE_SERVERS") != null) {
                throw new AssertionError(why + ", and no test may be skipped here");
            }
            System.err.println("Skipping a test: " + why);
        });
        return reason;
    }
}
