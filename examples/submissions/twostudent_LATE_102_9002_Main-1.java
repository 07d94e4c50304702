// Starfleet mine clearing. It prints no transcript yet, and it skips blank lines.

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class Main {
    static final Map<String, int[][]> VOLLEYS = Map.of(
            "alpha", new int[][] {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}},
            "beta", new int[][] {{-1, 0}, {0, -1}, {0, 1}, {1, 0}},
            "gamma", new int[][] {{-1, 0}, {0, 0}, {1, 0}},
            "delta", new int[][] {{0, -1}, {0, 0}, {0, 1}});
    static final Map<String, int[]> MOVES = Map.of(
            "north", new int[] {0, -1}, "south", new int[] {0, 1},
            "east", new int[] {1, 0}, "west", new int[] {-1, 0});

    static String result(List<String> rows, List<String> steps) {
        Map<List<Integer>, Integer> mines = new HashMap<>();
        for (int y = 0; y < rows.size(); y++) {
            for (int x = 0; x < rows.get(y).length(); x++) {
                char square = rows.get(y).charAt(x);
                if (square != '.') {
                    mines.put(List.of(x, y), square >= 'a' ? square - 'a' + 1 : square - 'A' + 27);
                }
            }
        }
        int count = mines.size(), volleys = 0, moves = 0, depth = 0;
        int x = rows.get(0).length() / 2, y = rows.size() / 2;
        for (String step : steps) {
            if (step.isBlank()) {
                continue;
            }
            if (mines.isEmpty()) {
                return "pass (1)";
            }
            for (String word : step.trim().split(" +")) {
                if (MOVES.containsKey(word)) {
                    x += MOVES.get(word)[0];
                    y += MOVES.get(word)[1];
                    moves++;
                } else {
                    for (int[] offset : VOLLEYS.get(word)) {
                        mines.remove(List.of(x + offset[0], y + offset[1]));
                    }
                    volleys++;
                }
            }
            if (mines.containsValue(++depth)) {
                return "fail (0)";
            }
        }
        int score = 10 * count - 5 * Math.min(volleys, count) - Math.min(2 * moves, 3 * count);
        return mines.isEmpty() ? "pass (" + score + ")" : "fail (0)";
    }

    public static void main(String[] args) throws IOException {
        List<String> rows = Files.readAllLines(Paths.get(args[0]));
        System.out.println(result(rows, Files.readAllLines(Paths.get(args[1]))));
    }
}
