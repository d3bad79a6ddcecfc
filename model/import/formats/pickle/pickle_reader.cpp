#include "model/import/formats/pickle/pickle_reader.h"

#include "model/base/error.h"
#include "model/base/json.h"
#include "model/base/text.h"

#include <QtEndian>

#include <bit>

namespace rankline {
namespace {

/// As Python's pickletools lists them.
enum class Opcode : std::uint8_t {
    Mark = '(',
    Stop = '.',
    Pop = '0',
    PopMark = '1',
    Float = 'G',
    Int4 = 'J',
    Int1 = 'K',
    Int2 = 'M',
    None = 'N',
    Text4 = 'X',
    EmptyList = ']',
    Append = 'a',
    Appends = 'e',
    Get1 = 'h',
    Get4 = 'j',
    Put1 = 'q',
    Put4 = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyTuple = ')',
    EmptyDictionary = '}',
    Bytes4 = 'B',
    Bytes1 = 'C',
    OldText4 = 'T',
    OldText1 = 'U',
    Protocol = 0x80,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    True = 0x88,
    False = 0x89,
    Long1 = 0x8a,
    Text1 = 0x8c,
    Text8 = 0x8d,
    EmptySet = 0x8f,
    AddItems = 0x90,
    FrozenSet = 0x91,
    Memoize = 0x94,
    Frame = 0x95,
};

/// GLOBAL, STACK_GLOBAL, REDUCE, BUILD, INST, OBJ, NEWOBJ and its _EX, EXT1, 2 and 4, PERSID and BINPERSID.
constexpr std::string_view opcodesOfCode = "c\x93Rbio\x81\x92\x82\x83\x84PQ";

class Unpickler {
public:
    explicit Unpickler(std::string_view bytes) : m_bytes(bytes) {}

    PlainData read() &&
    {
        for (auto opcode = number<std::uint8_t>(); Opcode(opcode) != Opcode::Stop; opcode = number<std::uint8_t>()) {
            if (readValue(Opcode(opcode)) || readStructure(Opcode(opcode)))
                continue;
            if (opcodesOfCode.find(char(opcode)) == std::string_view::npos)
                fail();
            throw Error(
                fill(Text::tr("the pickle names code to run, at byte %1, and only plain data is read"), m_place - 1));
        }
        m_data.setRoot(top());
        return std::move(m_data);
    }

private:
    using Id = PlainData::Id;

    [[noreturn]] void fail() const { throw Error(fill(Text::tr("the pickle is damaged at byte %1"), m_place - 1)); }

    std::string_view take(std::uint64_t size)
    {
        if (size > m_bytes.size() - m_place)
            throw Error(Text::tr("the pickle is cut short, and a part of it would mislead"));
        return m_bytes.substr(std::exchange(m_place, m_place + size), size);
    }

    template <class Number>
    Number number()
    {
        return qFromLittleEndian<Number>(take(sizeof(Number)).data());
    }

    Id top() const
    {
        if (m_stack.size() <= (m_marks.empty() ? 0 : m_marks.back()))
            fail();
        return m_stack.back();
    }

    bool push(Id id)
    {
        m_stack.push_back(id);
        return true;
    }

    bool pushText(std::uint64_t size)
    {
        const std::string_view text = take(size);
        return push(isValidUtf8(text) ? m_data.addText(text) : m_data.addText(toText(text).toStdString()));
    }

    /// Two's complement, the low byte first. What does not fit 64 bits is kept roughly.
    bool pushLong(std::string_view bytes)
    {
        const bool isNegative = !bytes.empty() && (std::uint8_t(bytes.back()) & 0x80U) != 0;
        std::uint64_t exact = isNegative ? ~std::uint64_t{0} : 0;
        double rough = isNegative ? -1 : 0;
        for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
            exact = exact << 8U | std::uint8_t(*byte);
            rough = rough * 256 + std::uint8_t(*byte);
        }
        return push(bytes.size() <= sizeof(exact) ? m_data.add(std::int64_t(exact)) : m_data.add(rough));
    }

    bool pushRemembered(std::uint32_t key)
    {
        if (key >= m_memo.size())
            fail();
        return push(m_memo[key]);
    }

    bool readValue(Opcode opcode)
    {
        using enum Opcode;
        switch (opcode) {
        case None:
            return push(PlainData::nothing);
        case True:
        case False:
            return push(m_data.add(opcode == True));
        case Int1:
            return push(m_data.add(std::int64_t{number<std::uint8_t>()}));
        case Int2:
            return push(m_data.add(std::int64_t{number<std::uint16_t>()}));
        case Int4:
            return push(m_data.add(std::int64_t{number<std::int32_t>()}));
        case Long1:
            return pushLong(take(number<std::uint8_t>()));
        case Float:
            return push(m_data.add(std::bit_cast<double>(qFromBigEndian<quint64>(take(sizeof(double)).data()))));
        case Text1:
        case Bytes1:
        case OldText1:
            return pushText(number<std::uint8_t>());
        case Text4:
        case Bytes4:
        case OldText4:
            return pushText(number<std::uint32_t>());
        case Text8:
            return pushText(number<quint64>());
        case EmptyList:
        case EmptyTuple:
        case EmptySet:
        case EmptyDictionary:
            return push(m_data.addContainer(opcode == EmptyDictionary));
        case Get1:
            return pushRemembered(number<std::uint8_t>());
        case Get4:
            return pushRemembered(number<std::uint32_t>());
        default:
            return false;
        }
    }

    /// The number of values above the latest mark, which it takes away.
    std::size_t popMark()
    {
        if (m_marks.empty())
            fail();
        const std::size_t count = m_stack.size() - m_marks.back();
        m_marks.pop_back();
        return count;
    }

    std::span<const Id> topmost(std::size_t count) const
    {
        if (count > m_stack.size() - (m_marks.empty() ? 0 : m_marks.back()))
            fail();
        return std::span(m_stack).last(count);
    }

    bool drop(std::size_t count)
    {
        m_stack.resize(m_stack.size() - topmost(count).size());
        return true;
    }

    bool makeTuple(std::size_t count)
    {
        const Id tuple = m_data.addContainer(false);
        m_data.append(tuple, false, topmost(count));
        return drop(count) && push(tuple);
    }

    bool fillContainer(std::size_t count, bool isDictionary)
    {
        if (!m_data.append(topmost(count + 1).front(), isDictionary, topmost(count)))
            fail();
        return drop(count);
    }

    bool remember(std::uint32_t key)
    {
        if (key > m_place) // writers count up, and each value takes a byte
            fail();
        m_memo.growTo(std::size_t{key} + 1);
        m_memo[key] = top();
        return true;
    }

    bool readStructure(Opcode opcode)
    {
        using enum Opcode;
        switch (opcode) {
        case Protocol:
        case Frame:
            take(opcode == Protocol ? 1 : sizeof(std::uint64_t));
            return true;
        case Mark:
            m_marks.push_back(m_stack.size());
            return true;
        case Pop:
            return drop(1);
        case PopMark:
            return drop(popMark());
        case Tuple1:
        case Tuple2:
        case Tuple3:
            return makeTuple(std::size_t(opcode) - std::size_t(Tuple1) + 1);
        case Tuple:
        case FrozenSet:
            return makeTuple(popMark());
        case Append:
            return fillContainer(1, false);
        case Appends:
        case AddItems:
            return fillContainer(popMark(), false);
        case SetItem:
            return fillContainer(2, true);
        case SetItems:
            return fillContainer(popMark(), true);
        case Put1:
            return remember(number<std::uint8_t>());
        case Put4:
            return remember(number<std::uint32_t>());
        case Memoize:
            return remember(std::uint32_t(m_memo.size()));
        default:
            return false;
        }
    }

    std::string_view m_bytes;
    std::size_t m_place = 0;
    PlainData m_data;
    std::vector<Id> m_stack;
    std::vector<std::size_t> m_marks;
    ChunkedVector<Id> m_memo;
};

} // namespace

bool isPickle(const QByteArray& head)
{
    return head.size() > 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5;
}

PlainData readPickle(std::string_view bytes)
{
    return Unpickler(bytes).read();
}

} // namespace rankline
