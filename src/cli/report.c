#include "cli/report.h"

#include <math.h>
#include <stdio.h>

#define LABEL_WIDTH 22

json_t *cli_report_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *cli_report_count(uint64_t count)
{
    return json_integer((json_int_t)count);
}

static void print_label(const char *key)
{
    int width = 0;
    for (; key[width]; width++)
        putchar(key[width] == '_' ? ' ' : key[width]);
    printf("%*s", LABEL_WIDTH - width, "");
}

static void print_scalar(const json_t *value)
{
    if (json_is_string(value))
        fputs(json_string_value(value), stdout);
    else if (json_is_integer(value))
        printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        printf("%.7g", json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "yes" : "no", stdout);
    else
        fputs("-", stdout);
}

/* A list of integers is a shape, and is spelled as --shape takes it. */
static void print_list(const json_t *list)
{
    if (json_array_size(list) == 0)
        fputs("-", stdout);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (i > 0)
            fputs(json_is_integer(item) ? "x" : " ", stdout);
        print_scalar(item);
    }
}

void cli_report_print(json_t *report, bool as_json)
{
    if (as_json) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
        return;
    }
    for (void *entry = json_object_iter(report); entry;
         entry = json_object_iter_next(report, entry)) {
        const json_t *value = json_object_iter_value(entry);
        print_label(json_object_iter_key(entry));
        if (json_is_array(value))
            print_list(value);
        else
            print_scalar(value);
        putchar('\n');
    }
}
