#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("CEL reads every form of literal", "[cel]") {
    checkOutcomes({
        {"hexadecimal", "0x1F == 31 && 0xffu == 255U"},
        {"the lowest int", "-9223372036854775808 < -9223372036854775807"},
        {"doubles", ".5 == 5e-1 && 1.5E+2 == 150.0 && 1e-999 == 0.0"},
        {"escapes", R"('\x41\101\u0041\U00000041' == "AAAA" && '\'\?' == "'?")"},
        {"an escape in a string is a character", R"('\xe9' == 'é' && '\U0001F600' == '😀')"},
        {"an escape in bytes is a byte", R"(size(b'\xe9') == 1 && size(b'é') == 2)"},
        {"raw", R"(r'\d' == '\\d' && br'\n' == b'\\n')"},
        {"triple quotes", "'''a'\r\nb''' == \"a'\\nb\""},
        {"comments", "true // && false\n&& true"},
        {"trailing commas", "[1, 2,] == [1, 2] && {1: 2,} == {1: 2}"},
    });
}

TEST_CASE("CEL arithmetic is exact, or an error", "[cel]") {
    checkOutcomes({
        {"precedence", "1 + 2 * 3 - 8 / 2 / 2 == 5 && (true || false && false)"},
        {"division truncates", "-7 / 2 == -3 && -7 % 2 == -1"},
        {"repeated signs", "--3 == 3 && !!true && 2 - -1 == 3 && -(1.5) < 0.0"},
        {"sum overflows", "9223372036854775807 + 1 > 0", "integer overflow"},
        {"product overflows", "4294967296 * 4294967296 > 0", "integer overflow"},
        {"negation overflows", "-(-9223372036854775808) > 0", "integer overflow"},
        {"quotient overflows", "-9223372036854775808 / -1 > 0", "integer overflow"},
        {"uint underflows", "1u - 2u > 0u", "unsigned integer overflow"},
        {"divided by zero", "1 / 0 > 0", "division by zero"},
        {"remainder by zero", "1u % 0u > 0u", "modulus by zero"},
        {"doubles reach infinity", "1.0 / 0.0 > 1e308"},
        {"joining", "'a' + 'b' == 'ab' && [1] + [2] == [1, 2] && b'a' + b'b' == b'ab'"},
    });
}

TEST_CASE("CEL compares values", "[cel]") {
    checkOutcomes({
        {"numbers of different types", "1 < 1.5 && 2u > -1 && 2.0 <= 2u && dyn(2) == 2.0"},
        {"large integers exactly", "9223372036854775807 < 9223372036854775808u"},
        {"each relation can fail", "1 < 1 || 2 <= 1 || 1 > 1 || 1 >= 2 || 1 != 1 || 1 == 2", "false"},
        {"strings by code point", "'Z' < 'a' && 'z' < 'é' && false < true"},
        {"different types are unequal", "dyn(1) == '1'", "false"},
        {"maps in any order", "{1: 'a', 2: 'b'} == {2: 'b', 1: 'a'} && {1: 'a'} != {1: 'b'}"},
        {"NaN is unequal", "0.0 / 0.0 != 0.0 / 0.0"},
        {"NaN has no order", "0.0 / 0.0 < 1.0", "NaN values cannot be ordered"},
        {"membership", "2 in [1, 2] && !(3 in [1, 2]) && 'a' in {'a': 1}"},
        {"an empty list hides an error", "1 / 0 in []", "false"},
        {"types", "type(1) in [int] && !(type('') in [bytes]) && type(int) in [type] && type(null) in [null_type]"},
    });
}

TEST_CASE("CEL logic absorbs an error only when another term decides", "[cel]") {
    checkOutcomes({
        {"false on the right", "1 / 0 > 0 && false", "false"},
        {"true on the right", "1 / 0 > 0 || true"},
        {"undecided, so the first error", "true && 1 / 0 > 0 && 1 % 0 > 0", "division by zero"},
        {"a term that is no bool", "dyn(1) || false", "no such overload"},
        {"the branch not taken", "true ? true : 1 / 0 > 0"},
        {"conditionals nest to the right", "(false ? 1 : true ? 2 : 3) == 2"},
        {"a condition that is no bool", "dyn('x') ? true : true", "no such overload"},
        {"a constant call fails only when reached", "true || quantity('x').isInteger()"},
    });
}

TEST_CASE("CEL indexes lists and maps", "[cel]") {
    checkOutcomes({
        {"found", "[4, 5][1] == 5 && {'a': 1}.a == 1 && {1: 2}[dyn(1u)] == 2"},
        {"past the end", "[4, 5][2] == 5", "index out of bounds: 2"},
        {"before the start", "[4, 5][-1] == 5", "index out of bounds: -1"},
        {"a whole double", "[4, 5][dyn(1.0)] == 5"},
        {"a fraction", "[4, 5][dyn(0.5)] == 5", "unsupported index value 0.5 in list"},
        {"a missing key", "{1: 2}[7] == 2", "no such key: 7"},
    });
}

TEST_CASE("CEL converts between types", "[cel]") {
    checkOutcomes({
        {"to int", "int(-2.9) == -2 && int('+12') == 12 && int(7u) == 7"},
        {"to uint", "uint(2.9) == 2u && uint('12') == 12u"},
        {"to double", "double('1e3') == 1000.0 && double(2) == 2.0 && double('-Infinity') < 0.0"},
        {"to string", "[string(12u), string(true), string(0.25), string(b'!')] == ['12', 'true', '0.25', '!']"},
        {"large and small doubles", "string(1e6) == '1e+06' && string(0.00001) == '1e-05'"},
        {"to bool", "bool('T') && !bool('0')"},
        {"not a number", "int($gpu.model) > 0", "type conversion error from 'string' to 'int'"},
        {"out of range", "int(1e18 * 10.0) > 0", "integer overflow"},
        {"negative", "uint(0 - 1) > 0u", "unsigned integer overflow"},
        {"not UTF-8", R"(string(b'\xc0' + b'\x80') == '')", "invalid UTF-8 in bytes, cannot convert to string"},
    });
}

TEST_CASE("CEL macros walk lists and maps", "[cel]") {
    checkOutcomes({
        {"all", "[2, 4].all(n, n % 2 == 0) && ![2, 3].all(n, n % 2 == 0) && [].all(n, false)"},
        {"exists", "[1, 4].exists(n, n > 3) && ![].exists(n, true)"},
        {"exists_one", "[1, 4].exists_one(n, n > 3) && ![4, 5].exists_one(n, n > 3)"},
        {"map and filter", "[1, 2, 3].filter(n, n != 2).map(n, n * n) == [1, 9]"},
        {"map with a filter", "[1, 2, 3].map(n, n > 1, string(n)) == ['2', '3']"},
        {"a map gives its keys", "{'a': 1}.map(key, key) == ['a']"},
        {"all absorbs an error", "[0, 9].all(n, 3 / n > 1)", "false"},
        {"exists_one does not", "[1, 0].exists_one(n, 3 / n > 1)", "division by zero"},
        {"position and value", "[5, 6].all(i, n, n == i + 5) && {'a': 1}.existsOne(k, v, k == 'a' && v == 1)"},
        {"transformList", "[5, 6, 7].transformList(i, n, i != 1, i + n) == [5, 9]"},
        {"transformMap", "{'a': 1, 'b': 2}.transformMap(k, v, v * 2) == {'a': 2, 'b': 4}"},
        {"transformMapEntry", "['x', 'y'].transformMapEntry(i, s, {s: i}) == {'x': 0, 'y': 1}"},
        {"a key made twice", "[1, 2].transformMapEntry(i, n, {'k': n}) == {}", "insert failed: key k already exists"},
        {"inner names hide outer", "cel.bind(n, 1, cel.bind(n, n + 1, n == 2) && n == 1)"},
        {"a binding that is never used", "cel.bind(n, 1 / 0, true)"},
        {"not a collection", "$gpu.index.all(n, true)", "got 'types.Int', expected iterable type"},
    });
}

TEST_CASE("CEL optionals", "[cel]") {
    checkOutcomes({
        {"present", "{'a': 1}.?a.value() == 1 && [7][?0] == optional.of(7)"},
        {"absent", "{'a': 1}.?b.orValue(2) == 2 && ![7][?1].hasValue()"},
        {"the chain stays optional", "{'a': {'b': 1}}.?x.b == optional.none() && has({'a': {'b': 1}}.?a.b)"},
        {"or", "optional.none().or(optional.of(2)).value() == 2"},
        {"the fallback is lazy", "optional.of(1).orValue(1 / 0) == 1"},
        {"optMap", "optional.of(2).optMap(n, n * 2).value() == 4"},
        {"optFlatMap", "!optional.of([1]).optFlatMap(l, l[?3]).hasValue()"},
        {"zero values", "!optional.ofNonZeroValue('').hasValue() && optional.ofNonZeroValue(1).hasValue()"},
        {"in literals", "[?optional.none(), ?optional.of(1), 2] == [1, 2] && {?'a': [1][?5]} == {}"},
        {"ends of a list", "[1, 2].first().value() == 1 && [1, 2].last().value() == 2 && ![].last().hasValue()"},
        {"unwrapping", "optional.unwrap([optional.of(1), optional.none()]) == [1]"},
        {"no value", "[1][?1].value() == 1", "optional.none() dereference"},
    });
}

} // namespace stowage::cel::test
