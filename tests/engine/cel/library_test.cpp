#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

TEST_CASE("CEL quantities", "[cel]") {
    checkOutcomes({
        {"spelling does not matter", "quantity('1Gi') == quantity('1024Mi') && quantity('1k') == quantity('1e3')"},
        {"order", "quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1m').isLessThan(quantity('1'))"},
        {"compareTo", "[quantity('1'), quantity('2'), quantity('3')].map(q, q.compareTo(quantity('2'))) == [-1, 0, 1]"},
        {"sums", "quantity('2k').add(5).sub(quantity('1k')).asInteger() == 1005"},
        {"sign", "sign(quantity('-1m')) == -1 && sign(quantity('0')) == 0"},
        {"as a double", "quantity('250m').asApproximateFloat() == 0.25"},
        {"integers", "quantity('1536Mi').isInteger() && quantity('1.5k').isInteger()"},
        {"whole, but not held so", "quantity('1.5Gi').isInteger() || quantity('1000m').isInteger()", "false"},
        {"a device's is read as stored", "$capacity.cache.asInteger() == 1610612736"},
        {"too large", "quantity('10E').asInteger() > 0", "cannot convert value to integer"},
        {"isQuantity", "isQuantity('.5Gi') && !isQuantity('1GB') && !isQuantity('') && !isQuantity('1.2.3')"},
        {"a bad suffix", "quantity('1K').isInteger()", "unable to parse quantity's suffix"},
        {"bad text", "quantity('1 Gi').isInteger()",
         "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"},
        {"a sum on the left of ==", "quantity('1').add(1) == quantity('2')"},
        {"a sum on the right of ==", "quantity('2') == quantity('1').add(1)", "no such overload"},
    });
}

TEST_CASE("CEL semantic versions", "[cel]") {
    checkOutcomes({
        {"parts", "cel.bind(v, semver('4.5.6-x+y'), [v.major(), v.minor(), v.patch()] == [4, 5, 6])"},
        {"precedence",
         "cel.bind(l, ['2.9.0', '2.10.0-2', '2.10.0-11', '2.10.0-a', '2.10.0-a.1', '2.10.0-b', '2.10.0'], "
         "l.all(i, a, l.all(j, b, semver(a).compareTo(semver(b)) == (i < j ? -1 : i > j ? 1 : 0))))"},
        {"order", "$gpu.version.isGreaterThan(semver('570.9.0')) && $gpu.version.isLessThan(semver('571.0.0'))"},
        {"build metadata is ignored", "semver('1.0.0+a') == semver('1.0.0+b')"},
        {"normalising", "semver('v07.05', true) == semver('7.5.0') && isSemver('8', true) && !isSemver('8')"},
        {"too short", "semver('1.2').major() == 1", "No Major.Minor.Patch elements found"},
        {"a prefix", "semver('v1.2.3').major() == 1", "Invalid character(s) found in major number \"v1\""},
        {"a zero", "semver('1.02.3').major() == 1", "Minor number must not contain leading zeroes \"02\""},
        {"short, with a suffix", "semver('1.2-rc', true).major() == 1",
         "short version cannot contain PreRelease/Build meta data"},
    });
}

TEST_CASE("CEL strings count in characters", "[cel]") {
    checkOutcomes({
        {"size", "size('größe') == 5"},
        {"parts", "'gpu-0'.startsWith('gpu') && 'gpu-0'.endsWith('-0') && !'gpu-0'.contains('x')"},
        {"charAt", "'größe'.charAt(3) == 'ß' && 'ab'.charAt(2) == ''"},
        {"charAt past the end", "'ab'.charAt(3) == ''", "index out of range: 3"},
        {"indexOf", "'öaöa'.indexOf('a') == 1 && 'öaöa'.indexOf('a', 2) == 3 && 'ö'.indexOf('x') == -1"},
        {"lastIndexOf", "'öaöa'.lastIndexOf('a') == 3 && 'öaöa'.lastIndexOf('a', 2) == 1"},
        {"substring", "'größe'.substring(2) == 'öße' && 'größe'.substring(2, 4) == 'öß'"},
        {"substring backwards", "'abc'.substring(2, 1) == ''", "invalid substring range. start: 2, end: 1"},
        {"case", "'ÄbZ'.lowerAscii() == 'Äbz' && 'äbz'.upperAscii() == 'äBZ'"},
        {"trim", R"('\u2003 a b\n'.trim() == 'a b' && ' '.trim() == '')"},
        {"replace", "'a-b-c'.replace('-', '') == 'abc' && 'a-b-c'.replace('-', '+', 1) == 'a+b-c'"},
        {"replace nothing", "'aö'.replace('', '.') == '.a.ö.'"},
        {"split", "'a,b,'.split(',') == ['a', 'b', ''] && 'a,b,c'.split(',', 2) == ['a', 'b,c']"},
        {"split at the edges", "'aö'.split('') == ['a', 'ö'] && ''.split(',') == [''] && 'a'.split(',', 0) == []"},
        {"join", "dyn(['a', '', 'b']).join('-') == 'a--b' && dyn(['a', 'b']).join() == 'ab'"},
        {"quote", R"(strings.quote('a"\n') == r'"a\"\n"')"},
        {"format", "'%s %d%% %.1f'.format(['a', 5, 1234.56]) == 'a 5% 1,234.6'"},
        {"format in other bases", "'%x %X %o %b'.format([255, 'Z', 8u, true]) == 'ff 5A 10 1'"},
        {"format collections", R"('%s'.format([{'b': [1.5], 'a': null}]) == '{"a":null, "b":[1.500000]}')"},
        {"format the wrong type", "'%d'.format([$gpu.model]) == ''",
         "error during formatting: decimal clause can only be used on integers, was given string"},
    });
}

TEST_CASE("CEL regular expressions", "[cel]") {
    checkOutcomes({
        {"unanchored", "$gpu.model.matches('[0-9]+GB') && !$gpu.model.matches('^80') && matches('A', '(?i)a')"},
        {"built while running", "'ab'.matches('^a' + 'b$')"},
        {"find", "$gpu.model.find('[0-9]+') == '100' && 'a'.find('b') == ''"},
        {"findAll", "$gpu.model.findAll('[0-9]+') == ['100', '80'] && 'aaa'.findAll('a', 2).size() == 2"},
        {"empty matches", "'baab'.findAll('a*') == ['', 'aa', '']"},
        {"a bad pattern", "'a'.matches('(' + 'a')", "error parsing regexp: missing closing ): `(a`"},
        {"a bad pattern to find", "'a'.find('[' + 'a') == ''",
         "Illegal regex: error parsing regexp: missing closing ]: `[a`"},
    });
}

TEST_CASE("CEL lists and sets", "[cel]") {
    checkOutcomes({
        {"isSorted", "[1, 1, 2].isSorted() && !dyn(['b', 'a']).isSorted()"},
        {"sum", "[1, 2].sum() == 3 && [0.5, 0.25].sum() == 0.75 && [].sum() == 0"},
        {"sum overflows", "[9223372036854775807, 1].sum() > 0", "integer overflow"},
        {"extremes", "[2, 1, 3].min() == 1 && [2, 3, 1].max() == 3"},
        {"no extreme", "[].max() == 0", "max called on empty list"},
        {"positions", "[7, 8, 7].indexOf(7) == 0 && [7, 8, 7].lastIndexOf(7) == 2 && [7].indexOf(1) == -1"},
        {"slice", "[1, 2, 3].slice(1, 3) == [2, 3]"},
        {"slice past the end", "[1].slice(0, 2) == []", "cannot slice(0, 2), list is length 1"},
        {"flatten", "[[1], [], [2]].flatten() == [1, 2] && [[[1]]].flatten() == [[1]] && [[[1]]].flatten(2) == [1]"},
        {"distinct and reverse", "[2, 1, 2, 3].distinct().reverse() == [3, 1, 2]"},
        {"sort", "[3, 1, 2].sort() == [1, 2, 3] && ['ccc', 'z', 'bb'].sortBy(s, size(s)) == ['z', 'bb', 'ccc']"},
        {"sort a mixture", "[dyn(1), dyn('a')].sort() == []", "list elements must have the same type"},
        {"range", "lists.range(3) == [0, 1, 2]"},
        {"a range below zero", "lists.range(-1).size() == 0", "lists.range: size must be non-negative, got -1"},
        {"contains", "sets.contains([1, 2], [2, 2]) && !sets.contains([1], [1, 2])"},
        {"equivalent", "sets.equivalent([1, 2], [2, 1, 1]) && !sets.equivalent([1, 2], [1])"},
        {"intersects", "sets.intersects([1, 2], [2, 3]) && !sets.intersects([1], [])"},
    });
}

} // namespace stowage::cel::test
