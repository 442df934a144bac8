#include "score.h"

#include <math.h>
#include <stdio.h>

void score_add(struct score *score, const struct lineup *lineup, const struct result *results)
{
    score->races++;
    for (size_t lane = 0; lane < lineup->count; lane++) {
        score->log_sums[lane].ratio += log(results[lane].ratio);
        score->log_sums[lane].compress += log(results[lane].compress);
        score->log_sums[lane].decompress += log(results[lane].decompress);
        score->misses[lane] += !results[lane].bound_held;
    }
}

struct result score_mean(const struct score *score, size_t lane)
{
    const struct result *sums = &score->log_sums[lane];
    return (struct result){
        .ratio = exp(sums->ratio / score->races),
        .compress = exp(sums->compress / score->races),
        .decompress = exp(sums->decompress / score->races),
        .bound_held = score->misses[lane] == 0,
    };
}

void print_columns(const char *first)
{
    printf("\n%-34s %7s %17s %17s\n", first, "", "compress", "decompress");
    printf("%-34s %7s %8s %8s %8s %8s\n", "", "ratio", "GB/s", "/memcpy", "GB/s", "/memcpy");
}

double memcpy_speed(struct result result)
{
    return fmax(result.compress, result.decompress);
}

void print_result(const char *label, struct result result, double yardstick)
{
    printf("%-34s %7.2f %8.2f %8.3f %8.2f %8.3f%s\n", label, result.ratio, result.compress,
           result.compress / yardstick, result.decompress, result.decompress / yardstick,
           result.bound_held ? "" : "  missed the bound");
}

void score_print(const struct score *score, const struct lineup *lineup)
{
    print_columns(score->races > 1 ? "geometric means" : "");
    for (size_t lane = 0; lane < lineup->count; lane++) {
        const struct contender *contender = &lineup->contenders[lane];
        char label[64];
        snprintf(label, sizeof label, "%s%s", contender->name,
                 contender->threads == 2 ? ", 2 threads" : "");
        print_result(label, score_mean(score, lane), memcpy_speed(score_mean(score, MEMCPY_LANE)));
    }
    putchar('\n');
}

void print_target(const char *what, double value, bool at_most, double target)
{
    bool met = at_most ? value <= target : value >= target;
    printf("%-6s %-52s %6.2f (target %s %.3g)\n", met ? "met" : "MISSED", what, value,
           at_most ? "<=" : ">=", target);
}
