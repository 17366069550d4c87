package dev.plainquery.sqlgen.values;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.ValueType;
import dev.plainquery.catalog.access.Policy;
import dev.plainquery.catalog.access.TableRule;
import dev.plainquery.catalog.access.View;
import dev.plainquery.events.requests.ValueLookup;
import dev.plainquery.sqlgen.Schemas;
import dev.plainquery.store.connections.StoredValues.ColumnValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueIndexTest {
    private Catalog catalog =
            Schemas.catalog("club: id, name, address, state, grade", "customer: id, name, risk, email");
    private final ValueIndex index = new ValueIndex();
    private final List<ValueLookup> lookups = new ArrayList<>();

    @BeforeEach
    void storeValues() {
        store(
                "club",
                "name",
                "FC Barcelona",
                "São Paulo",
                "AC/DC United",
                "Led Zeppelin",
                "Led Astray",
                "绿茶",
                "東京大学",
                "O'Brien");
        store("club", "address", "12 Avinguda de Barcelona, Edifici Nord, Girona", "Customer Street");
        store("club", "state", "ON_HOLD", "Inactive", "InProgress", "receipt", "1.5");
        store("club", "grade", "A+", "A-", "F");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            clubs in sao paulo            | São Paulo    | EXACT   | sao paulo
            How many are on hold?         | ON_HOLD      | EXACT   | on hold
            Which are in progress?        | InProgress   | EXACT   | in progress
            goals of acdc united          | AC/DC United | EXACT   | acdc united
            goals of OBrien               | O'Brien      | EXACT   | OBrien
            Led Zeppelin's goals          | Led Zeppelin | EXACT   | Led Zeppelin
            clubs with grade A+           | A+           | EXACT   | A
            grade f                       | F            | EXACT   | f
            绿茶的库存数量是多少？           | 绿茶          | EXACT   | 绿茶
            東京の学生                      | 東京大学       | PARTIAL | 東京
            Albums by Led Zepelin         | Led Zeppelin | TYPO    | Led Zepelin
            count the receipts            | receipt      | TYPO    | receipts
            """)
    void findsTheOneValueMeant(String question, String value, ValueMatch.Closeness closeness, String phrase) {
        assertThat(find(Schemas.whole(catalog), question)).singleElement().satisfies(match -> {
            assertThat(match.value()).isEqualTo(value);
            assertThat(match.closeness()).isEqualTo(closeness);
            assertThat(match.phrase()).isEqualTo(phrase);
        });
    }

    @ParameterizedTest
    @CsvSource({"clubs in active leagues", "How many customers are there?", "clubs with 15 goals", "???"})
    void findsNothingWhereNoValueIsNamed(String question) {
        assertThat(find(Schemas.whole(catalog), question)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"Goals for Barcelona", "goals for barcelnoa"})
    void ranksAShortNameAboveALongAddress(String question) {
        assertThat(values(Schemas.whole(catalog), question))
                .containsExactly("FC Barcelona", "12 Avinguda de Barcelona, Edifici Nord, Girona");
    }

    @Test
    void forgetsTheValuesThatAColumnNoLongerHolds() {
        assertThat(values(Schemas.whole(catalog), "Sao Paulo or Lisbon")).containsExactly("São Paulo");
        store("club", "name", "Lisbon");
        assertThat(values(Schemas.whole(catalog), "Sao Paulo or Lisbon")).containsExactly("Lisbon");
    }

    @Test
    void takesEnumLabelsForValuesThatNeedNoConfirming() {
        catalog = Schemas.changing(
                catalog,
                "customer",
                "risk",
                old -> new Column(
                        "risk",
                        "risk",
                        ValueType.ENUM,
                        false,
                        List.of("VERY_HIGH"),
                        SemanticType.CATEGORY,
                        null,
                        null));
        assertThat(values(filtered(), "very high risk")).containsExactly("VERY_HIGH");
        assertThat(lookups).isEmpty();
    }

    @Test
    void offersNothingFromUnlistedHiddenOrMaskedColumns() {
        store("customer", "risk", "amber");
        store("customer", "email", "alder");
        TableRule rule = new TableRule(null, List.of("risk"), List.of("email"), List.of("id", "name", "risk", "email"));
        View view = Schemas.whole(catalog).restrictedBy(new Policy(Map.of("customer", rule), false));
        assertThat(values(view, "amber alder Barcelona")).isEmpty();
    }

    @Test
    void usesAFilteredTablesValueOnlyOnceTheDatabaseConfirmsIt() {
        store("customer", "name", "Quillfeather", "Quillfeathers Ltd");
        assertThat(values(filtered(), "orders of Quillfeather", "Quillfeathers Ltd"))
                .containsExactly("Quillfeathers Ltd");
        assertThat(lookups).hasSize(1);
    }

    @Test
    void answersATenantTheSameWhateverOtherTenantsStore() {
        String[] own = {"Alder Timber and Sons", "Alden"};
        store("customer", "name", own);
        List<ValueMatch> alone = find(filtered(), "orders of Alder", own);
        store(
                "customer",
                "name",
                Stream.concat(
                                IntStream.range(0, 50).mapToObj(number -> "Alder " + number),
                                Stream.of("Alder", own[0], own[1]))
                        .toArray(String[]::new));
        assertThat(find(filtered(), "orders of Alder", own)).isEqualTo(alone).hasSize(2);
    }

    @Test
    void findsATenantsValueAmongMoreThanCanBeConfirmed() {
        store(
                "customer",
                "name",
                IntStream.range(0, 500).mapToObj(number -> "Alder " + number).toArray(String[]::new));
        assertThat(values(filtered(), "orders of Alder", "Alder 499")).containsExactly("Alder 499");
    }

    @Test
    void searchesAColumnThatIsTooLargeToIndex() {
        catalog = Schemas.changing(
                catalog,
                "customer",
                "name",
                old -> old.withProfile(
                        SemanticType.ENTITY,
                        new ColumnProfile(1, 0, null, null, List.of(), ColumnProfile.Coverage.SOME)));
        assertThat(values(Schemas.whole(catalog), "How many customers are there in Sao Paulo?"))
                .containsExactly("São Paulo");
        assertThat(lookups).isEmpty();
        assertThat(values(Schemas.whole(catalog), "What did Ines Moreau buy?", "Ines Moreau", "Other"))
                .containsExactly("Ines Moreau");
    }

    private void store(String table, String column, String... values) {
        index.replace(new ColumnValues(Schemas.name(table), column, List.of(values)));
    }

    private View filtered() {
        return Schemas.whole(catalog)
                .restrictedBy(new Policy(
                        Map.of("customer", new TableRule("id = :id", List.of(), List.of(), List.of())), false));
    }

    private List<String> values(View view, String question, String... visibleInDatabase) {
        return find(view, question, visibleInDatabase).stream()
                .map(ValueMatch::value)
                .toList();
    }

    private List<ValueMatch> find(View view, String question, String... visibleInDatabase) {
        index.publish(catalog);
        return index.finder(new SearchableColumns(view, catalog), lookup -> {
                    lookups.add(lookup);
                    return new ValueLookup.Found(lookup.probes().stream()
                            .map(probe -> Arrays.stream(visibleInDatabase)
                                    .filter(value -> probe.texts().stream()
                                            .anyMatch(probe.exact() ? value::equals : value::contains))
                                    .toList())
                            .toList());
                })
                .findIn(question);
    }
}
