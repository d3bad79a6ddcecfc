#pragma once

#include <QHash>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace rankline {

/// Numbers distinct texts in the order in which they first come.
class Interner {
public:
    /// Joins the fields of a key. No UTF-8 text contains this byte.
    static constexpr char separator = '\xff';

    std::uint32_t intern(std::string_view text)
    {
        const auto known = m_ids.constFind(QByteArrayView(text));
        if (known != m_ids.cend())
            return *known;
        const auto id = static_cast<std::uint32_t>(m_texts.size());
        m_ids.insert(QByteArrayView(m_texts.emplace_back(text)), id);
        return id;
    }

    std::string_view text(std::uint32_t id) const { return m_texts[id]; }
    std::size_t size() const { return m_texts.size(); }

    std::string_view field(std::uint32_t id, int index) const
    {
        std::string_view rest = text(id);
        for (; index > 0; --index)
            rest.remove_prefix(rest.find(separator) + 1);
        return rest.substr(0, rest.find(separator));
    }

private:
    std::deque<std::string> m_texts;
    QHash<QByteArrayView, std::uint32_t> m_ids;
};

} // namespace rankline
