/* Stand-ins for what Lua imports from the C library; imports.txt pairs them up. */
#include <cairn/exact_math.h>
#include <stdio.h>

double sandbox_power(double base, double exponent);

double sandbox_power(double base, double exponent) {
    return cairn_pow(base, exponent);
}

/* Only Lua functions that the sandbox leaves out use the standard streams. Debian compiles the
 * archive for programs, so a shared object can link it only if it defines all such data itself. */
FILE *sandbox_no_input, *sandbox_no_output, *sandbox_no_errors;
