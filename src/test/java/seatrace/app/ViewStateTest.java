package seatrace.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import seatrace.draw.slide.Detail;
import seatrace.draw.slide.Panel;

/** The selection and the panes that are showing. */
@Tag("fast")
class ViewStateTest {
    private final ViewState state = new ViewState();

    @Test
    void selectingAFanTwiceClearsItAndASeatReplacesIt() {
        state.selectFan("Ana");
        state.selectFan("Ana");
        assertThat(state.fan()).isEmpty();
        state.selectFan("Ben");
        state.inspect("12A");
        assertThat(state.fan()).isEmpty();
        assertThat(state.showsSeatDetail()).isTrue();
        state.selectFan("Ben");
        assertThat(state.seat()).isEqualTo("12A");
        assertThat(state.showsSeatDetail()).isFalse();
    }

    @Test
    void escapeLeavesAPresentationAsItIs() {
        state.startPresenting();
        state.toggleBlank();
        state.toggleKeyChart();
        state.toggleEnlarged(Panel.GRAPH);
        state.inspect("12A");
        state.escape();
        assertThat(state.showsKeyChart()).isFalse();
        assertThat(state.isBlank()).isTrue();
        assertThat(state.enlarged()).isEqualTo(Panel.GRAPH);
        assertThat(state.seat()).isEqualTo("12A");

        state.stopPresenting();
        assertThat(state.isBlank()).isFalse();
        assertThat(state.enlarged()).isNull();
        state.escape();
        assertThat(state.seat()).isEmpty();
    }

    @Test
    void aToolsButtonOpensItOrClosesIt() {
        state.toggleTool(Tool.EDITOR);
        assertThat(state.toolFillsWindow()).isFalse();
        state.toggleTool(Tool.LAB);
        assertThat(state.toolFillsWindow()).isTrue();
        state.toggleTool(Tool.LAB);
        assertThat(state.tool()).isNull();
    }

    @Test
    void theCardsKeyBringsBackWhatTheCardsReplaced() {
        for (Detail before : List.of(Detail.NONE, Detail.STORY, Detail.LOCKS)) {
            state.showDetail(before);
            state.toggleCards();
            assertThat(state.detail()).isEqualTo(Detail.CARDS);
            state.toggleCards();
            assertThat(state.detail()).isEqualTo(before);
        }
    }
}
