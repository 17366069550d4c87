package dev.plainquery.catalog.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plainquery.catalog.Catalog;
import dev.plainquery.catalog.Column;
import dev.plainquery.catalog.ColumnProfile;
import dev.plainquery.catalog.GlossaryEntry;
import dev.plainquery.catalog.Relationship;
import dev.plainquery.catalog.SemanticType;
import dev.plainquery.catalog.Table;
import dev.plainquery.catalog.TableName;
import dev.plainquery.catalog.ValueType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ViewTest {
    private static final TableName STAFF = new TableName("public", "staff");
    private static final TableName PAYROLL = new TableName("public", "payroll");
    private static final TableName SITE = new TableName("places", "site");
    private static final View WHOLE = View.unrestricted(
            new Catalog(
                    "public",
                    List.of(
                            table(STAFF, "id", "name", "risk", "phone", "site_id")
                                    .withForeignKeys(List.of(
                                            new Relationship(STAFF, List.of("site_id"), SITE, List.of("id"), true))),
                            table(PAYROLL, "id", "bonus"),
                            table(SITE, "id", "town"))),
            List.of(
                    new GlossaryEntry("1", "veteran", "Has an id below 10", List.of(), "staff", "id < 10"),
                    new GlossaryEntry("2", "worry", "Needs watching", List.of(), "staff", "risk = 'red'"),
                    new GlossaryEntry("3", "cost", "The sum of every bonus", List.of(), null, null)));

    private static Table table(TableName name, String... columns) {
        ColumnProfile profile = new ColumnProfile(1, 0, "a", "z", List.of("sample"), ColumnProfile.Coverage.ALL);
        List<Column> described = Arrays.stream(columns)
                .map(column -> new Column(
                        column, "text", ValueType.TEXT, false, List.of(), SemanticType.CATEGORY, null, profile))
                .toList();
        return new Table(name, Table.Kind.TABLE, described, List.of("id"), List.of(), List.of(), 40L, null, null);
    }

    private static View under(Map<String, TableRule> rules) {
        return WHOLE.restrictedBy(new Policy(rules, false));
    }

    private static Table staffIn(View view) {
        return view.catalog().table(STAFF).orElseThrow();
    }

    @Test
    void onlyListedTablesExistAndKeysToOthersAreDropped() {
        TableRule open = new TableRule(null, List.of(), List.of(), List.of());

        assertThat(under(Map.of("places.*", open)).catalog().tables())
                .extracting(Table::name)
                .containsExactly(SITE);
        assertThat(staffIn(under(Map.of("staff", open))).foreignKeys()).isEmpty();
    }

    @Test
    void hiddenAndLaterColumnsAreGoneAndAMaskedOneShowsNoValue() {
        View view = under(Map.of(
                "staff",
                new TableRule(null, List.of("risk"), List.of("phone"), List.of("id", "name", "risk", "phone"))));

        assertThat(staffIn(view).columns()).extracting(Column::name).containsExactly("id", "name", "phone");
        assertThat(staffIn(view).column("phone").orElseThrow().profile()).isNull();
        assertThat(staffIn(view).column("name").orElseThrow().profile()).isNotNull();
        assertThat(view.glossary()).extracting(GlossaryEntry::term).containsExactly("veteran");
    }

    @Test
    void aFilteredTableShowsNoStatistics() {
        Table staff =
                staffIn(under(Map.of("staff", new TableRule("site_id = :site", List.of(), List.of(), List.of()))));

        assertThat(staff.rowEstimate()).isNull();
        assertThat(staff.columns()).extracting(Column::profile).containsOnlyNulls();
    }
}
