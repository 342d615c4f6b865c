package seatrace.app.talk;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import seatrace.app.tasks.BackgroundTasks;
import seatrace.app.tasks.Notices;
import seatrace.draw.paint.Illustration;
import seatrace.io.Photo;
import seatrace.io.PhotoPixels;
import seatrace.scenario.Segment;

/** The decoded photos of the slide that is showing and of its neighbours. They are decoded one at a time, off the UI thread. */
final class NearPhotos {
    /** A photo that shares its slide is decoded smaller. */
    private record Key(Photo photo, int among) {}

    private record Wanted(Photo.Use use, Key key) {}

    private final BackgroundTasks tasks;
    private final Notices notices;

    /** Empty for one that could not be decoded. */
    private final Map<Key, Optional<PhotoPixels>> decoded = new HashMap<>();

    private boolean busy;

    NearPhotos(BackgroundTasks tasks, Notices notices) {
        this.tasks = tasks;
        this.notices = notices;
    }

    /** Keeps the photos of these segments, the most urgent first, and lets go of all others. Called every frame. */
    void keep(Stream<Segment> near) {
        List<Wanted> wanted = near.flatMap(NearPhotos::wanted).toList();
        decoded.keySet().retainAll(wanted.stream().map(Wanted::key).toList());
        if (!busy) {
            wanted.stream()
                    .filter(each -> !decoded.containsKey(each.key()))
                    .findFirst()
                    .ifPresent(this::decode);
        }
    }

    private void decode(Wanted wanted) {
        busy = true;
        tasks.inParallel(
                () -> wanted.use().decode(wanted.key().among()),
                pixels -> {
                    busy = false;
                    decoded.put(wanted.key(), Optional.of(pixels));
                },
                error -> {
                    busy = false;
                    decoded.put(wanted.key(), Optional.empty());
                    notices.showError(error);
                });
    }

    /** A slide's photos, as far as they are decoded. */
    List<Illustration> of(Segment.PlainSlide slide) {
        return wanted(slide)
                .map(each -> new Illustration(
                        each.use(),
                        decoded.getOrDefault(each.key(), Optional.empty()).orElse(null)))
                .toList();
    }

    private static Stream<Wanted> wanted(Segment slide) {
        return slide.photos().stream()
                .map(use -> new Wanted(use, new Key(use.photo(), slide.photos().size())));
    }
}
