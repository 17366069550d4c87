package dev.plainquery.sqlgen.planner.linking;

import dev.plainquery.catalog.words.Plurals;
import dev.plainquery.catalog.words.Words;
import dev.plainquery.sqlgen.planner.english.NameSplitter;
import dev.plainquery.sqlgen.planner.english.Stems;
import dev.plainquery.sqlgen.planner.english.Thesaurus;
import dev.plainquery.sqlgen.planner.english.WordClass;
import dev.plainquery.sqlgen.planner.schema.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds where a question says a name: in any order, in other forms or other words, or only in part. */
final class NameMatcher {
    private static final double OTHER_FORM = 0.3;
    private static final double CLIPPED = 0.4;
    private static final double SYNONYM = 0.9;
    private static final double PER_LATER_SYNONYM = 0.15;
    private static final double MISSPELT = 1.0;
    private static final double SAID_OF_NEIGHBOUR = -0.4;
    private static final int SHORTEST_MISSPELT = 6;
    private static final int LONGEST_PHRASE = 4;
    private static final int REACH_OF_LIST = 8;

    private final Lattice lattice;
    private final List<Cue> cues = new ArrayList<>();
    private final Map<String, List<Cue>> byJoinedWords = new HashMap<>();
    private final Map<String, List<Said>> saidByPart = new HashMap<>();

    /** @param said a bit for each part of the name that was said */
    private record Match(int start, int end, double cost, long said) {
        boolean says(int part) {
            return (said & (1L << part)) != 0;
        }
    }

    /** Some tokens, or a synonym for them. */
    private record Cue(int start, int end, List<String> words, List<String> stems, double cost, boolean strange) {}

    private record Said(Cue cue, double cost) {}

    /** To be made once the operator words are in the lattice, since they are never misspelt names. */
    NameMatcher(Lattice lattice) {
        this.lattice = lattice;
        List<Token> tokens = lattice.tokens();
        for (int start = 0; start < tokens.size(); start++) {
            List<String> words = new ArrayList<>();
            for (int end = start + 1; end <= Math.min(tokens.size(), start + LONGEST_PHRASE); end++) {
                Token last = tokens.get(end - 1);
                if (last.kind() == Token.Kind.SIGN || (words.isEmpty() && WordClass.FLAG.has(last.word()))) {
                    break;
                }
                words.add(last.singular());
                addCues(start, end, List.copyOf(words));
            }
        }
    }

    /** For each token, the stems that it may stand for, its own first. */
    List<List<String>> stems() {
        return IntStream.range(0, lattice.tokens().size())
                .mapToObj(position -> Stream.concat(
                                Stream.of(Stems.of(lattice.word(position))),
                                cues.stream()
                                        .filter(cue -> cue.start() == position)
                                        .flatMap(cue -> cue.stems().stream()))
                        .toList())
                .toList();
    }

    List<NameMatch> find(Name name) {
        List<Match> pieces = pieces(name);
        List<NameMatch> found = new ArrayList<>();
        pieces.forEach(piece -> extend(piece, pieces, name, found));
        return found;
    }

    private void addCues(int start, int end, List<String> words) {
        boolean strange = words.size() == 1
                && words.getFirst().length() >= SHORTEST_MISSPELT
                && !NameSplitter.isCommon(words.getFirst())
                && !lattice.covers(start);
        Cue own = cue(start, end, words, 0, strange);
        byJoinedWords
                .computeIfAbsent(String.join("", words), key -> new ArrayList<>())
                .add(own);
        if (words.size() == 1) {
            cues.add(own);
        }
        double cost = SYNONYM;
        for (String synonym : Thesaurus.NAMES.alternatives(words)) {
            List<String> said = Words.stems(synonym).stream()
                    .filter(word -> !Name.isGlue(word))
                    .toList();
            cues.add(cue(start, end, said, cost, false));
            cost += PER_LATER_SYNONYM;
        }
    }

    private static Cue cue(int start, int end, List<String> words, double cost, boolean strange) {
        return new Cue(start, end, words, words.stream().map(Stems::of).toList(), cost, strange);
    }

    /** The cues all of whose words are in the name. */
    private List<Match> pieces(Name name) {
        Map<Cue, Match> byCue = new LinkedHashMap<>();
        List<Match> pieces = new ArrayList<>();
        int parts = Math.min(name.parts().size(), Long.SIZE - 1);
        for (int part = 0; part < parts; part++) {
            Name.Part wanted = name.parts().get(part);
            for (Said said : saidByPart.computeIfAbsent(wanted.word(), word -> saying(wanted))) {
                Cue cue = said.cue();
                Match known = byCue.getOrDefault(cue, new Match(cue.start(), cue.end(), cue.cost(), 0));
                if (Long.bitCount(known.said()) < cue.words().size()) {
                    byCue.put(
                            cue,
                            new Match(cue.start(), cue.end(), known.cost() + said.cost(), known.said() | (1L << part)));
                }
            }
        }
        byCue.forEach((cue, match) -> {
            if (Long.bitCount(match.said()) == cue.words().size()) {
                pieces.add(match);
            }
        });
        byJoinedWords
                .getOrDefault(name.joined(), List.of())
                .forEach(cue -> pieces.add(new Match(cue.start(), cue.end(), 0, (1L << parts) - 1)));
        return pieces;
    }

    private List<Said> saying(Name.Part part) {
        List<Said> saying = new ArrayList<>();
        for (Cue cue : cues) {
            for (int index = 0; index < cue.words().size(); index++) {
                String word = cue.words().get(index);
                String stem = cue.stems().get(index);
                if (word.equals(part.word())) {
                    saying.add(new Said(cue, 0));
                } else if (cue.cost() == 0
                        && !word.equals("named")
                        && isOtherForm(word, stem, part)
                        && !isPronoun(cue)) {
                    saying.add(new Said(cue, OTHER_FORM));
                } else if (part.clipped() && cue.cost() == 0 && word.startsWith(part.word())) {
                    saying.add(new Said(cue, CLIPPED));
                } else if (cue.strange() && isMisspelt(cue, part)) {
                    saying.add(new Said(cue, MISSPELT));
                }
            }
        }
        return saying;
    }

    /** "Hired" for "hire", "enrolled" for "enrolment", "arrival" for "arrived". */
    private static boolean isOtherForm(String word, String stem, Name.Part part) {
        return stem.equals(part.stem())
                || (stem.equals(part.verb()) && Stems.isVerbForm(word))
                || (word.startsWith(part.stem())
                        && part.word().endsWith("ed")
                        && Stems.ofVerbIn(word).equals(part.stem()));
    }

    /** A pronoun is no form of a name, though their stems may be equal. */
    private boolean isPronoun(Cue cue) {
        return lattice.starting(cue.start()).stream()
                .anyMatch(term -> term.end() == cue.end() && term.is(Symbol.THEM, Symbol.THEIR));
    }

    private boolean isMisspelt(Cue cue, Name.Part part) {
        String typed = lattice.word(cue.start());
        return typed.charAt(0) == part.word().charAt(0)
                && Math.abs(typed.length() - part.word().length()) <= 3
                && (Words.editDistance(cue.words().getFirst(), part.word()) == 1
                        || Words.editDistance(typed, Plurals.of(part.word())) == 1);
    }

    private void extend(Match match, List<Match> pieces, Name name, List<NameMatch> found) {
        found.add(new NameMatch(
                name, match.start(), match.end(), name.cost() + match.cost() + unsaid(match, name), match.said()));
        int next = match.end();
        if (lattice.word(next).equals("of")) {
            do {
                next++;
            } while (List.of("the", "all").contains(lattice.word(next)));
        }
        for (Match piece : pieces) {
            if (piece.start() == next && (piece.said() & match.said()) == 0) {
                boolean turned = next == match.end() && piece.said() < match.said();
                double cost = match.cost() + piece.cost() + (turned ? OTHER_FORM : 0);
                extend(new Match(match.start(), piece.end(), cost, match.said() | piece.said()), pieces, name, found);
            }
        }
    }

    private double unsaid(Match match, Name name) {
        double cost = 0;
        for (int part = 0; part < name.parts().size(); part++) {
            if (!match.says(part)) {
                cost += omission(name.parts().get(part), match.end());
            }
        }
        return cost;
    }

    /** A list may say a word once for all: "first and last name", "name and year of the song". */
    private double omission(Name.Part part, int end) {
        if (!part.borrowed() && List.of("and", ",").contains(lattice.word(end))) {
            for (int later = end + 2; later < end + REACH_OF_LIST; later++) {
                if (Words.singular(lattice.word(later)).equals(part.word())) {
                    return List.of("of", "the").contains(lattice.word(later - 1)) ? SAID_OF_NEIGHBOUR : 0;
                }
            }
        }
        return part.omission();
    }
}
