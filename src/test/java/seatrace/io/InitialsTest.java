package seatrace.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("fast")
class InitialsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
     Ana,Ben,Cy | A,B,C
     Ana,Al,Ben | An,Al,B
     F0,F1 | F0,F1
     Fan 1,Fan 2,Fan 3 | F1,F2,F3
     Ann,Anna | A,Aa
     Ann,Anna,Al | 1,2,3
     😀,😎 | 1,2
     😀 Ana,😀 Ben | A,B
     A very long name that ends in the word X,A very long name that ends in the word Y | AX,AY
     """)
    void everyFanHasAShortLabelOfItsOwn(String fans, String labels) {
        assertThat(Initials.of(List.of(fans.split(","))).values()).containsExactly(labels.split(","));
    }
}
