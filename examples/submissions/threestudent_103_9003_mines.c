// Starfleet mine clearing. It has one fault: the penalty for moves has no cap.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 200 };

static char rows[MOST][MOST + 1];
static int width, height, x, y, volleys, moves;

static int depth_of(char square) {
    return square >= 'a' ? square - 'a' + 1 : square - 'A' + 27;
}

static int mines_down_to(int depth) {
    int count = 0;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            count += rows[row][column] != '.' && depth_of(rows[row][column]) <= depth;
        }
    }
    return count;
}

static char square_at(int column, int row) {
    return column >= 0 && column < width && row >= 0 && row < height ? rows[row][column] : '.';
}

static void draw(int depth) {
    const char *symbols = "*abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    int across = 0, down = 0;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            if (rows[row][column] != '.') {
                across = abs(column - x) > across ? abs(column - x) : across;
                down = abs(row - y) > down ? abs(row - y) : down;
            }
        }
    }
    for (int row = y - down; row <= y + down; row++) {
        for (int column = x - across; column <= x + across; column++) {
            char square = square_at(column, row);
            putchar(square == '.' ? '.' : symbols[depth_of(square) - depth]);
        }
        putchar('\n');
    }
}

// The pattern is the nine squares around the ship, row by row.
static void fire(const char *pattern) {
    for (int square = 0; square < 9; square++) {
        int column = x + square % 3 - 1, row = y + square / 3 - 1;
        if (pattern[square] == '*' && square_at(column, row) != '.') {
            rows[row][column] = '.';
        }
    }
    volleys++;
}

static void obey(const char *word) {
    switch (word[0]) {
    case 'a': fire("*.*...*.*"); break;
    case 'b': fire(".*.*.*.*."); break;
    case 'g': fire("...***..."); break;
    case 'd': fire(".*..*..*."); break;
    default:
        x += (word[0] == 'e') - (word[0] == 'w');
        y += (word[0] == 's') - (word[0] == 'n');
        moves++;
    }
}

int main(int argc, char **argv) {
    FILE *field = argc == 3 ? fopen(argv[1], "r") : NULL;
    FILE *script = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!field || !script) {
        return 2;
    }
    while (height < MOST && fscanf(field, "%200s", rows[height]) == 1) {
        height++;
    }
    width = (int)strlen(rows[0]);
    x = width / 2;
    y = height / 2;

    int count = mines_down_to(52), depth = 0;
    char line[100];
    while (mines_down_to(depth) == 0 && fgets(line, sizeof line, script)) {
        if (mines_down_to(52) == 0) {
            puts("pass (1)");
            return 0;
        }
        printf("Step %d\n", depth + 1);
        draw(depth);
        puts(line);
        for (char *word = strtok(line, " \n"); word; word = strtok(NULL, " \n")) {
            obey(word);
        }
        draw(++depth);
    }
    if (mines_down_to(52) > 0) {
        puts("fail (0)");
    } else {
        printf("pass (%d)\n", 10 * count - 5 * (volleys < count ? volleys : count) - 2 * moves);
    }
    return 0;
}
