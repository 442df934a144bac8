#include "archive/container/conventions.h"

#include "base/integers.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(const struct variable *variable, const char *name)
{
    const struct attribute *attribute = haul_variable_attribute(variable, name);
    return attribute ? attribute->text : NULL;
}

static bool matches(const char *pattern, const char *text)
{
    return text && fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

/* ---- Coordinates and times ---- */

static bool speaks_for_itself(const struct variable *variable)
{
    static const struct {
        const char *attribute, *pattern;
    } signs[] = {
        {"units", "* since *"},
        {"units", "* as %*"},
        {"units", "degree?(s)?([_ ])@(n|north|e|east)*( )"},
        {"standard_name", "?(grid_)@(latitude|longitude)"},
        {"standard_name", "@(time|forecast_reference_time|projection_?_coordinate)"},
        {"axis", "[xyzt]"},
        {"calendar", "*"},
        {"transformation_type", "*"},
    };
    for (size_t index = 0; index < sizeof signs / sizeof *signs; index++)
        if (matches(signs[index].pattern, text_of(variable, signs[index].attribute)))
            return true;
    const char *name = basename(variable->name);
    /* With more axes, theta and omega are fields of the atmosphere. */
    if (variable->array.rank == 1 && matches("@(theta|omega|?(*_)angle)?(s)", name))
        return true;
    return variable->is_coordinate || haul_variable_attribute(variable, "flag_values") ||
           matches("?(x|*_)@(lat|lon|long|latitude|longitude)?(s)?(2d|_*)", name) ||
           matches("?(x)@(time|date|timestamp)?(s)", name) || matches("*_@(bnds|bounds)", name);
}

/* As CF has it: a path from the root, or one from the variable's group or any group above. */
static const struct variable *resolve(const struct container *container,
                                      const struct variable *from, const char *name, int length)
{
    const char *group = from->name;
    size_t group_length = *name == '/' ? 0 : (size_t)(basename(group) - group);
    for (;;) {
        bool climbs = length > 3 && strncmp(name, "../", 3) == 0;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s%.*s", (int)group_length, group, length, name);
        const struct variable *found = haul_container_lookup(container, path);
        if (found || (group_length == 0 && !climbs))
            return found;
        name += climbs ? 3 : 0;
        length -= climbs ? 3 : 0;
        const char *slash = memrchr(group, '/', group_length - (group_length > 0));
        group_length = slash ? (size_t)(slash + 1 - group) : 0;
    }
}

static void mark_named(const struct container *container, const struct variable *from,
                       const char *attribute, unsigned most_axes, bool *exact)
{
    const char *separators = strcmp(attribute, "axes") == 0 ? " ,:" : " \t\r\n,";
    for (const char *word = text_of(from, attribute); word && *word;) {
        word += strspn(word, separators);
        size_t length = strcspn(word, separators);
        const struct variable *named = resolve(container, from, word, (int)length);
        if (named && named->array.rank <= most_axes)
            exact[named - container->variables] = true;
        word += length;
    }
}

void haul_conventions_find_exact(const struct container *container, bool *exact)
{
    static const char *const naming[] = {"coordinates", "bounds",           "climatology",
                                         "edges",       "node_coordinates", "axes"};
    for (size_t index = 0; index < container->variable_count; index++) {
        const struct variable *variable = &container->variables[index];
        exact[index] |= speaks_for_itself(variable);
        for (size_t at = 0; at < sizeof naming / sizeof *naming; at++)
            mark_named(container, variable, naming[at], MAX_AXES, exact);
        /* The terms of a vertical coordinate include whole fields, such as surface pressure. */
        mark_named(container, variable, "formula_terms", 1, exact);
    }
}

/* ---- Missing data ---- */

/* Some writers spell numbers as text. Returns the count, which may exceed those given. */
static size_t numbers_of(const struct variable *variable, const char *name,
                         double numbers[MAX_ATTRIBUTE_NUMBERS])
{
    const struct attribute *attribute = haul_variable_attribute(variable, name);
    if (!attribute)
        return 0;
    memcpy(numbers, attribute->numbers, sizeof attribute->numbers);
    size_t count = attribute->count;
    char *end;
    for (const char *next = attribute->text; next && count < MAX_ATTRIBUTE_NUMBERS; count++) {
        numbers[count] = strtod(next, &end);
        if (end == next)
            break;
        next = end + strspn(end, "fF, ");
    }
    return count;
}

bool haul_conventions_add_fill(struct haul_settings *settings, enum haul_type type, double fill)
{
    fill = round_to_type(type, fill);
    bool needless = !isfinite(fill);
    for (unsigned index = 0; index < settings->fill_count; index++)
        needless |= round_to_type(type, settings->fills[index]) == fill;
    if (!needless && settings->fill_count == HAUL_MAX_FILLS)
        return false;
    if (!needless)
        settings->fills[settings->fill_count++] = fill;
    return true;
}

static void declare_range(const struct variable *variable, struct haul_settings *settings)
{
    double numbers[MAX_ATTRIBUTE_NUMBERS], low = -INFINITY, high = INFINITY;
    if (numbers_of(variable, "valid_min", numbers) == 1)
        low = numbers[0];
    if (numbers_of(variable, "valid_max", numbers) == 1)
        high = numbers[0];
    if (numbers_of(variable, "valid_range", numbers) == 2) {
        low = fmin(numbers[0], numbers[1]);
        high = fmax(numbers[0], numbers[1]);
    }
    settings->has_valid_range = low <= high && (isfinite(low) || isfinite(high));
    settings->valid_min = low;
    settings->valid_max = high;
}

bool haul_conventions_declare(const struct variable *variable, struct haul_settings *settings)
{
    static const char *const markers[] = {"_FillValue", "missing_value", "MissingValue",
                                          "fill_value", "FillValue"};
    enum haul_type type = variable->array.type;
    declare_range(variable, settings);
    bool fits = true;
    for (size_t part = 0; variable->has_fill && part < parts_of(type); part++) {
        double fill = (double)load_part(type, variable->array.big_endian, variable->blank, part);
        fits &= haul_conventions_add_fill(settings, type, fill);
    }
    for (size_t at = 0; at < sizeof markers / sizeof *markers; at++) {
        double numbers[MAX_ATTRIBUTE_NUMBERS];
        size_t count = numbers_of(variable, markers[at], numbers);
        fits &= count <= MAX_ATTRIBUTE_NUMBERS;
        for (size_t index = 0; fits && index < count; index++)
            fits = haul_conventions_add_fill(settings, type, numbers[index]);
    }
    return fits;
}

double haul_conventions_scale(const struct variable *variable)
{
    double numbers[MAX_ATTRIBUTE_NUMBERS];
    return numbers_of(variable, "scale_factor", numbers) == 1 ? numbers[0] : 1;
}

bool haul_conventions_flip_sign(const struct variable *variable)
{
    enum kind kind = kind_of(variable->array.type);
    return holds_integers(variable->array.type) &&
           matches(kind == KIND_SIGNED ? "true" : "false", text_of(variable, "_Unsigned"));
}
