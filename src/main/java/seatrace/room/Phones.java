package seatrace.room;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import seatrace.race.Round;

/** Carries out what phones ask, and keeps each up to date. Only the room's thread uses it. */
final class Phones {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Pattern TOKEN = Pattern.compile("[0-9a-f]{32}");
    private static final String UNKNOWN = "The room does not know that request. Reload the page.";

    /** {@code status} is "outside", "in", "removed" or "replaced". */
    record You(String status, String name, boolean generatesNames) {}

    private final People people;
    private final Limits limits;
    private final Set<Phone> connected = new LinkedHashSet<>();
    private final Map<Person, Phone> byPerson = new HashMap<>();
    private @Nullable RoundFeed feed;
    private @Nullable Ballot ballot;
    private int rounds;

    Phones(People people, Limits limits) {
        this.people = people;
        this.limits = limits;
    }

    void play(@Nullable Round round) {
        feed = round == null ? null : new RoundFeed(++rounds, round, limits);
    }

    void ask(@Nullable Ballot next) {
        ballot = next;
    }

    /** Connections that never join cannot keep people out, as the oldest of them gives way. */
    void connect(Phone phone) {
        connected.add(phone);
        if (connected.size() > 2 * limits.people()) {
            connected.stream()
                    .filter(other ->
                            other.person().filter(person -> !person.isRemoved()).isEmpty())
                    .findFirst()
                    .ifPresent(this::disconnect);
        }
    }

    void disconnect(Phone phone) {
        if (connected.remove(phone)) {
            phone.person().ifPresent(person -> byPerson.remove(person, phone));
            phone.close();
        }
    }

    void receive(Phone phone, String message) {
        try {
            if (connected.contains(phone) && !phone.isReplaced()) {
                carryOut(phone, JSON.readTree(message));
            }
        } catch (JsonProcessingException e) {
            phone.refuse(UNKNOWN);
        } catch (Refusal e) {
            phone.refuse(requireNonNull(e.getMessage()));
        }
    }

    private void carryOut(Phone phone, JsonNode request) {
        String kind = request.path("do").asText();
        switch (kind) {
            case "ping" -> phone.pong();
            case "hello" -> hello(phone, request.path("token").asText());
            case "join" -> join(phone, request.path("name").asText(""));
            case "tap" ->
                feed().tap(
                                member(phone),
                                request.path("round").asInt(),
                                request.path("seat").asText());
            case "pay", "walk" -> feed().decide(member(phone), kind.equals("pay"));
            case "vote" ->
                Optional.ofNullable(ballot)
                        .orElseThrow(() -> new Refusal("This vote is over."))
                        .vote(
                                member(phone),
                                request.path("ballot").asInt(),
                                request.path("choice").asInt(-1));
            default -> throw new Refusal(UNKNOWN);
        }
    }

    private void hello(Phone phone, String token) {
        if (!phone.token().isEmpty() || !TOKEN.matcher(token).matches()) {
            throw new Refusal(UNKNOWN);
        }
        phone.setToken(token);
        people.find(token).ifPresent(person -> attach(phone, person));
    }

    private void join(Phone phone, String name) {
        if (phone.token().isEmpty()) {
            throw new Refusal(UNKNOWN);
        }
        attach(phone, people.join(phone.token(), name));
    }

    private void attach(Phone phone, Person person) {
        Optional.ofNullable(byPerson.put(person, phone))
                .filter(before -> !before.equals(phone))
                .ifPresent(Phone::replace);
        phone.become(person);
    }

    private static Person member(Phone phone) {
        return phone.person()
                .filter(person -> !person.isRemoved())
                .orElseThrow(() -> new Refusal("You are not in the room."));
    }

    private RoundFeed feed() {
        return Optional.ofNullable(feed).orElseThrow(() -> new Refusal("No round is being played."));
    }

    void update() throws JsonProcessingException {
        Optional<RoundFeed> round = Optional.ofNullable(feed);
        round.ifPresent(RoundFeed::update);
        Optional<RoundFeed.Heading> heading = round.map(RoundFeed::heading);
        for (Phone phone : List.copyOf(connected)) {
            if (phone.isSilent()) {
                disconnect(phone);
            } else if (!phone.isBusy()) {
                show(phone, heading);
            }
        }
    }

    private void show(Phone phone, Optional<RoundFeed.Heading> heading) throws JsonProcessingException {
        Optional<Person> member = phone.person().filter(person -> !person.isRemoved());
        Optional<RoundFeed> round = member.map(person -> feed);
        String status = member.isPresent()
                ? "in"
                : phone.isReplaced() ? "replaced" : phone.person().isPresent() ? "removed" : "outside";
        You you = new You(status, member.map(Person::name).orElse(""), people.generatesNames());
        phone.show(
                Map.of(
                        "you", Optional.of(you).filter(known -> !phone.token().isEmpty()),
                        "round", member.flatMap(person -> heading),
                        "plan", round.map(playing -> playing.plan),
                        "fan", round.flatMap(playing -> playing.screenOf(member.orElseThrow())),
                        "vote",
                                member.flatMap(
                                        person -> Optional.ofNullable(ballot).map(open -> open.screenOf(person)))),
                round.map(RoundFeed::seats).orElse(""));
    }
}
