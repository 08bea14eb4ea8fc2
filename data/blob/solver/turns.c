/* One step of backward induction over every position of a round. It knows no rule: where each
 * pair of actions leads, and which actions are legal, come from the engine (_transitions.py).
 *
 * An array of chances has a row for each place and pair of HP, then a row for each way that a
 * round can end. Each row has a column for each pair of Shields.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { ACTIONS = 10, SHIELDS = 81, HPS = 225, SPACES = 55, PENALTIES = 9 };
enum { LANES = 88, MOST_PIVOTS = 60 }; /* LANES is SHIELDS, rounded up to whole vectors. */

typedef struct {
    const int32_t (*row)[HPS][ACTIONS][ACTIONS];        /* by spaces, HP and actions */
    const uint8_t (*column)[ACTIONS][ACTIONS][SHIELDS]; /* by spaces, actions and Shields */
    const uint16_t (*legal)[SHIELDS][2];                /* by penalties, Shields and seat: bits */
} Rules;
typedef float Payoffs[ACTIONS][ACTIONS][LANES];
typedef struct { int count, at[ACTIONS]; } Choices;
typedef double Four __attribute__((vector_size(32)));

#define EACH(i, n) for (int i = 0; i < (n); i++)

static Choices choices(int bits) {
    Choices made = {0};
    EACH(action, ACTIONS) if (bits >> action & 1) made.at[made.count++] = action;
    return made;
}

static void gather(const Rules *rules, int spaces, int hp, const float *after, Payoffs into) {
    EACH(a, ACTIONS) EACH(b, ACTIONS) {
        const float *row = after + (long)rules->row[spaces][hp][a][b] * SHIELDS;
        const uint8_t *column = rules->column[spaces][a][b];
        EACH(s, SHIELDS) into[a][b][s] = row[column[s]];
    }
}

/* The same steps in the same order as rules/blob/solved/matrix.py, so that it finds the same mixes. */
static double simplex(Payoffs payoffs, int s, const Choices *rows, const Choices *columns,
                      double *x, double *y) {
    union { Four v[3]; double d[12]; } t[ACTIONS + 1];
    int m = rows->count, n = columns->count, left[ACTIONS], top[ACTIONS];
    EACH(i, m + 1) {
        t[i].v[0] = t[i].v[1] = t[i].v[2] = (Four){0};
        EACH(j, n) t[i].d[j] = i < m ? payoffs[rows->at[i]][columns->at[j]][s] + 1.0 : -1;
        t[i].d[n] = i < m;
    }
    EACH(i, ACTIONS) left[i] = i, top[i] = m + i, x[i] = y[i] = 0;
    EACH(pivots, MOST_PIVOTS) {
        int r = 0, c = 0;
        EACH(j, n) if (t[m].d[j] < t[m].d[c]) c = j;
        if (t[m].d[c] > -1e-9) break;
        double tightest = 0;
        EACH(i, m) {
            double tightness = t[i].d[c] > 1e-9 ? t[i].d[c] / (fabs(t[i].d[n]) + 1e-13) : 0;
            if (tightness > tightest) tightest = tightness, r = i;
        }
        double scale = 1 / t[r].d[c];
        Four lead[3];
        t[r].d[c] = 1;
        EACH(k, 3) lead[k] = t[r].v[k] * scale;
        EACH(i, m + 1) {
            double factor = t[i].d[c];
            EACH(k, 3) t[i].v[k] -= factor * lead[k];
            t[i].d[c] = -factor * scale;
        }
        memcpy(t[r].v, lead, sizeof lead);
        int label = left[r];
        left[r] = top[c], top[c] = label;
    }
    double value = 1 / t[m].d[n];
    EACH(j, n) if (top[j] < m) x[top[j]] = fmax(0, t[m].d[j] * value);
    EACH(i, m) if (left[i] >= m) y[left[i] - m] = fmax(0, t[i].d[n] * value);
    return value - 1;
}

/* Seat 0's chance with best play, given its chances `after` this turn. */
void best_play(const Rules *rules, const float *after, float *before) {
    static Payoffs p;
    EACH(spaces, SPACES) EACH(hp, HPS) {
        gather(rules, spaces, hp, after, p);
        EACH(penalties, PENALTIES) {
            float *out = before + ((long)(spaces * PENALTIES + penalties) * HPS + hp) * SHIELDS;
            const uint16_t(*legal)[2] = rules->legal[penalties];
            /* Most turns need no mixing, which shows for all Shields at once. */
            float low[LANES], high[LANES], worst[LANES], best[LANES];
            int mine[LANES] = {0}, theirs[LANES] = {0};
            EACH(s, LANES) low[s] = 0, high[s] = 1;
            EACH(s, SHIELDS) mine[s] = legal[s][0], theirs[s] = legal[s][1];
            EACH(a, ACTIONS) {
                EACH(s, LANES) worst[s] = mine[s] >> a & 1, best[s] = !(theirs[s] >> a & 1);
                EACH(b, ACTIONS) EACH(s, LANES) {
                    float reply = p[a][b][s] + !(theirs[s] >> b & 1);
                    float choice = p[b][a][s] - !(mine[s] >> b & 1);
                    worst[s] = reply < worst[s] ? reply : worst[s];
                    best[s] = choice > best[s] ? choice : best[s];
                }
                EACH(s, LANES) {
                    low[s] = worst[s] > low[s] ? worst[s] : low[s];
                    high[s] = best[s] < high[s] ? best[s] : high[s];
                }
            }
            EACH(s, SHIELDS) {
                out[s] = (low[s] + high[s]) / 2;
                if (high[s] - low[s] < 1e-5) continue;
                Choices rows = choices(mine[s]), columns = choices(theirs[s]);
                double x[ACTIONS], y[ACTIONS];
                out[s] = simplex(p, s, &rows, &columns, x, y);
            }
        }
    }
}

/* Seat 0's chance when one seat plays the mixes that solve `table` and the other replies best:
 * `low` with seat 0 on the table, and `high` with seat 1. `value` is what the table expects. */
void best_reply(const Rules *rules, const float *table, const float *low_after,
                const float *high_after, float *value, float *low, float *high) {
    static Payoffs p, lows, highs;
    EACH(spaces, SPACES) EACH(hp, HPS) {
        gather(rules, spaces, hp, table, p);
        gather(rules, spaces, hp, low_after, lows);
        gather(rules, spaces, hp, high_after, highs);
        EACH(penalties, PENALTIES) {
            Choices rows, columns;
            const uint16_t(*legal)[2] = rules->legal[penalties];
            EACH(s, SHIELDS) {
                long at = ((long)(spaces * PENALTIES + penalties) * HPS + hp) * SHIELDS + s;
                if (!s || legal[s][0] != legal[s - 1][0]) rows = choices(legal[s][0]);
                if (!s || legal[s][1] != legal[s - 1][1]) columns = choices(legal[s][1]);
                double x[ACTIONS], y[ACTIONS], replies[ACTIONS] = {0}, answers[ACTIONS] = {0};
                value[at] = simplex(p, s, &rows, &columns, x, y);
                EACH(i, rows.count) if (x[i]) EACH(j, columns.count)
                    replies[j] += x[i] * lows[rows.at[i]][columns.at[j]][s];
                EACH(j, columns.count) if (y[j]) EACH(i, rows.count)
                    answers[i] += y[j] * highs[rows.at[i]][columns.at[j]][s];
                double least = 1, most = 0;
                EACH(j, columns.count) least = replies[j] < least ? replies[j] : least;
                EACH(i, rows.count) most = answers[i] > most ? answers[i] : most;
                low[at] = least, high[at] = most;
            }
        }
    }
}
