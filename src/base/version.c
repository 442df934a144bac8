#include <shorthaul/base.h>

const char *haul_version(void)
{
    return HAUL_VERSION;
}
