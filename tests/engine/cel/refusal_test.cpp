#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("Bad CEL syntax is refused where it goes wrong", "[cel]") {
    checkOutcomes({
        {"empty", "", "refused at 1:1: Syntax error: expected a value at the end"},
        {"columns count characters", "true &&\n'é' = 1", "refused at 2:5: Syntax error: unexpected character '='"},
        {"unclosed bracket", "(true", "refused at 1:6: Syntax error: expected ')' at the end"},
        {"unclosed string", "1 == 'a\n'", "refused at 1:6: Syntax error: this string has no closing quote"},
        {"two values", "true and true", "refused at 1:6: Syntax error: expected an operator, found 'and'"},
        {"bad escape", R"('\d' == '')",
         R"(refused at 1:2: Syntax error: invalid escape sequence; write \\ for a backslash, or use r"...")"},
        {"not UTF-8", "'\xff' == ''", "refused at 1:2: Syntax error: the text is not valid UTF-8"},
        {"a colon in backquotes", "device.`a:b`",
         "refused at 1:8: Syntax error: a name in backquotes is made of letters, digits, spaces and _ . - /"},
        {"only a field takes backquotes", "`device`.driver != ''",
         "refused at 1:1: Syntax error: expected a value, found '`device`'"},
        {"too large", "9223372036854775808 > 0", "refused at 1:1: invalid int literal"},
        {"reserved", "while", "refused at 1:1: reserved identifier: while"},
        {"has needs a field", "has(device)", "refused at 1:5: invalid argument to has() macro"},
        {"a macro needs a name", "[1].all(1, true)", "refused at 1:9: argument must be a simple name"},
    });
}

TEST_CASE("CEL that the API server's type checker refuses is refused", "[cel]") {
    checkOutcomes({
        {"unknown variable", "gpu.ecc", "refused at 1:1: undeclared reference to 'gpu'"},
        {"out of scope", "[1].all(n, true) && n > 0", "refused at 1:21: undeclared reference to 'n'"},
        {"unknown function", "'a'.shout()", "refused at 1:5: undeclared reference to 'shout'"},
        {"unknown field", "device.model == ''", "refused at 1:8: undefined field 'model'"},
        {"a field of a string", "device.driver.x", "refused at 1:15: type 'string' does not support field selection"},
        {"quantities have no <", "quantity('1') < quantity('2')",
         "refused at 1:15: found no matching overload for '_<_' applied to '(kubernetes.Quantity, "
         "kubernetes.Quantity)'"},
        {"sign is no member", "quantity('1').sign() == 1",
         "refused at 1:15: found no matching overload for 'sign' applied to 'kubernetes.Quantity.()'"},
        {"== needs one type", "1 == 1.0",
         "refused at 1:3: found no matching overload for '_==_' applied to '(int, double)'"},
        {"types pass through macros", "[1].map(n, [n])[0] == ['a']",
         "refused at 1:20: found no matching overload for '_==_' applied to '(list(int), list(string))'"},
        {"a mixed list", "1 in [1, 'a']", "refused at 1:10: expected type 'int' but found 'string'"},
        {"dyn is a type of its own", "1 in [1, dyn(2)]", "refused at 1:10: expected type 'int' but found 'dyn'"},
        {"a mixed map", "1 in {1: 1, 2: 2u}", "refused at 1:16: expected type 'int' but found 'uint'"},
        {"each type has a type of its own", "type(1) in [int, string]",
         "refused at 1:18: expected type 'type(int)' but found 'type(string)'"},
        {"a term that is no bool", "true && 1", "refused at 1:9: expected type 'bool' but found 'int'"},
        {"no collection", "'ab'.all(c, true)",
         "refused at 1:1: expression of type 'string' cannot be range of a comprehension"},
        {"the result", "device.driver", "refused at 1:1: must evaluate to bool or the unknown type, not string"},
        {"a constant conversion", "int('x') > 0", "refused at 1:1: type conversion error from 'string' to 'int'"},
        {"a literal pattern", "'a'.matches('(')",
         "refused at 1:13: invalid regular expression: error parsing regexp: missing closing ): `(`"},
        {"a literal format", "'%d'.format([1, 2]) == ''",
         "refused at 1:6: too many arguments supplied to string.format (expected 1, got 2)"},
    });
}

} // namespace stowage::cel::test
