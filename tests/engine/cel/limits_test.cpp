#include "engine/core/random.hpp"
#include "engine/core/text.hpp"
#include "tests/engine/cel/outcomes.hpp"
#include "tests/support/catch.hpp"

namespace stowage::cel::test {

namespace {

const std::string kTooCostly = "refused at 1:1: too complex, exceeds cost limit of 1000000";
const std::string kCancelled = "operation cancelled: actual cost limit exceeded";

std::string repeat(std::string_view text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) result += text;
    return result;
}

/// Binds x to `first`, rebinds it to `next` again and again, and ends with `last`.
std::string rebind(std::string_view first, std::string_view next, int times, std::string_view last) {
    return fmt::format("cel.bind(x, {}, {}{}{}", first, repeat(fmt::format("cel.bind(x, {}, ", next), times), last,
                       repeat(")", times + 1));
}

std::string nestedLoops(int depth) {
    return repeat("[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].all(n, ", depth) + "true" + repeat(")", depth);
}

/// Valid expressions, with spaces where they may be cut.
constexpr std::string_view kSeeds[] = {
    "$gpu .model .substring( 1 , 3 ) .replace( '' , 'é' ) .find( '^.1' ) .split( ' ' , 2 ) [ 0 ] == 'a'",
    "$capacity .memory .add( 1 ) .compareTo( quantity( '1.5Gi' ) ) >= -9223372036854775808 % 7",
    "cel.bind( x , $gpu , x .?mig .or( x .?ecc ) .optMap( x , ! x ) .orValue( false ) || has( x .index ) )",
    "dyn( $gpu .links ) .transformMapEntry( i , x , { x : [ i ] } ) .all( i , x , x [ 0 ] in [ 0 , 1 ] )",
    "dyn( '%s %.2f %x' ) .format( [ device , 1.5 , b'a' ] ) .size() < 2u ? true : 1 / 0 == 1",
    "dyn( [ [ 2 ] , [] ] ) .flatten( 1 ) .sortBy( x , - x ) .slice( 0 , 1 ) == lists.range( 3 ) .reverse()",
    "semver( 'v1.02' , true ) .isLessThan( $gpu .version ) && [ ? optional.none() ] != dyn( null )",
    "cidr( '::1/127' ) .masked() .containsIP( ip( '1.2.3.4' ) ) || 'k' in url( 'a://u@[::1]:1/%41?k=v#f' ) .getQuery()",
    "( timestamp( 0 ) - duration( '1.5h' ) ) .getDate( '-01:00' ) > 1 || format.uri() .validate( '/' ) .hasValue()",
};

std::string mutate(Random& random) {
    const auto anySeed = [&random] { return split(kSeeds[random.below(std::size(kSeeds))], ' '); };
    std::vector<std::string_view> words = anySeed();
    for (int edits = random.between(1, 2); edits > 0; --edits) {
        const std::vector<std::string_view> donor = anySeed();
        words[random.below(words.size())] = random.chance(20) ? "" : donor[random.below(donor.size())];
    }
    std::string text;
    for (const std::string_view word : words) text.append(word).append(" ");
    if (random.chance(10)) text[random.below(text.size())] = static_cast<char>(random.below(256));
    if (random.chance(5)) text.resize(random.below(text.size()));
    return text;
}

} // namespace

TEST_CASE("CEL text and cost are limited on compiling", "[cel]") {
    checkOutcomes({
        {"10 KiB", "true" + repeat(" ", 10236)},
        {"one byte more", "true" + repeat(" ", 10237), "refused at 1:1: may not be more than 10240 bytes"},
        {"100,000 steps", nestedLoops(5)},
        {"a million steps", nestedLoops(6), kTooCostly},
        {"by the largest device, not this one", repeat("$gpu.all(k, ", 4) + "true))))", kTooCostly},
        {"a long range", "lists.range(9223372036854775807).size() > 0", kTooCostly},
        {"a string that doubles", rebind("'ab'", "x + x", 40, "x == ''"), kTooCostly},
        {"a string that squares", rebind("'abcd'", "x.replace('', x)", 10, "x == ''"), kTooCostly},
        {"a type that doubles", rebind("1", "{x: x}", 40, "true"),
         "refused at 1:1: the types in this expression are too deeply nested"},
    });
}

TEST_CASE("A CEL size that the API server cannot work out is unbounded", "[cel]") {
    checkOutcomes({
        {"two types", "type($gpu.index) == int", kTooCostly},
        {"two quantities, with !=", "$capacity.memory != quantity('1')", kTooCostly},
        {"but a capacity by index has a size", "$capacity['memory'] != quantity('1')"},
        {"an optional's content", "$gpu.?model.orValue('').matches('H')", kTooCostly},
        {"but the shorter side bounds ==", "$gpu.?model.orValue('') == $gpu.model"},
        {"a number as text", "string(int($gpu.index)).contains('3')", kTooCostly},
        {"but an attribute might be bytes", "string($gpu.index).contains('3')"},
        {"the strings in a list", "['a', 'b'].indexOf('a') == 0", kTooCostly},
        {"so also what joins them", "['a', 'b'].join('-') == 'a-b'", kTooCostly},
        {"the pieces of a string", "$gpu.model.split(',')[0].lowerAscii() == 'a'", kTooCostly},
        {"what format returns", "'%d'.format([1]).contains('1')", kTooCostly},
        {"a range that is no literal", "lists.range($gpu.index).all(x, x < 5)", kTooCostly},
        {"the items of items", "[['a']].all(l, l.all(x, x.contains('a')))", kTooCostly},
        {"but items pass through map and +", "(['a'].map(x, x + 'b') + ['b']).all(y, y.contains('b'))"},
        {"a domain as a field", "device.attributes.`gpu.example.com`.model.matches('H')", kTooCostly},
        {"a sorted list counts as squared", "lists.range(500).sort().all(x, true)", kTooCostly},
    });
}

TEST_CASE("CEL nesting is limited", "[cel]") {
    checkOutcomes({
        {"200 brackets", repeat("(", 200) + "true" + repeat(")", 200)},
        {"200 terms", "0" + repeat("+1", 200) + " == 200"},
        {"logic does not nest", "true" + repeat("&&true", 1500)},
        {"nor do signs", repeat("!", 10000) + "true"},
    });
    for (const char* step : {"(", "[", "{", "-(", "f(", "1+", "a.", "a[", "1<", "a?b:", "a.b()."}) {
        INFO(step);
        CHECK_THAT(outcomeOf(repeat(step, 1500) + "a"), stowage::test::mentions("nested more than 250 deep"));
    }
}

TEST_CASE("CEL growth that the estimate misses ends the evaluation", "[cel]") {
    checkOutcomes({
        {"nothing absorbs it", rebind("[1]", "x + x", 60, "x.size() > 0") + " || true", kCancelled},
        {"a list that doubles", rebind("[1]", "x + x", 60, "x.size() > 0"), kCancelled},
        {"comparing shared lists", rebind("dyn(1)", "dyn([x, x])", 60, "x == x"), kCancelled},
        {"flattening them", rebind("dyn(1)", "dyn([x, x])", 60, "x.flatten(99) == []"), kCancelled},
        {"formatting them", rebind("dyn(1)", "dyn([x, x])", 60, "'%s'.format([x]) == ''"), kCancelled},
        {"deep values", rebind("dyn(1)", "dyn([[[[[[[[[[x]]]]]]]]]])", 100, "x == x"), kCancelled},
    });
}

TEST_CASE("Mutated CEL is refused or answered, and the same way each time", "[cel]") {
    for (const std::string_view seed : kSeeds)
        CHECK_THAT(outcomeOf(std::string(seed)), !stowage::test::mentions("refused"));
    Random random(1);
    int evaluated = 0;
    for (int i = 0; i < 10000; ++i) {
        const std::string text = mutate(random);
        const std::string outcome = outcomeOf(text);
        if (outcome.empty() || outcome != outcomeOf(text)) FAIL(text);
        evaluated += outcome.starts_with("refused") ? 0 : 1;
    }
    CHECK(evaluated > 200);
}

} // namespace stowage::cel::test
