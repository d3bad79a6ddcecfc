#include "model/export/packed_file.h"

#include "model/base/error.h"
#include "model/base/gzip.h"
#include "model/base/text.h"
#include "model/base/writing.h"

#include <QFileInfo>

#include <zstd.h>

#include <vector>

namespace rankline {

struct PackedFile::Packers {
    std::unique_ptr<GzipDeflater> gzip;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> zstd{nullptr, ZSTD_freeCCtx};
    std::string output = std::string(std::size_t{1} << 18, '\0');
};

PackedFile::PackedFile(const QString& path) : m_file(path), m_packers(std::make_unique<Packers>())
{
    if (const QFileInfo target(path); target.exists() && !target.isFile() && !target.isDir())
        fail(Text::tr("it is a device or a pipe, which would be replaced"));
    if (!m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        fail(m_file.errorString());
    if (path.endsWith(u".gz", Qt::CaseInsensitive)) {
        m_packers->gzip = std::make_unique<GzipDeflater>();
    } else if (path.endsWith(u".zst", Qt::CaseInsensitive)) {
        m_packers->zstd.reset(ZSTD_createCCtx());
        ZSTD_CCtx_setParameter(m_packers->zstd.get(), ZSTD_c_checksumFlag, 1);
    }
}

PackedFile::~PackedFile() = default;

void PackedFile::write(std::string_view bytes)
{
    pack(bytes, false);
}

void PackedFile::commit()
{
    pack({}, true);
    if (!m_file.commit())
        fail(m_file.errorString());
}

void PackedFile::pack(std::string_view bytes, bool isLast)
{
    std::string& output = m_packers->output;
    if (GzipDeflater* deflater = m_packers->gzip.get()) {
        for (auto status = GzipDeflater::Status::Inside;
             isLast ? status != GzipDeflater::Status::AtEnd : !bytes.empty();) {
            std::span<char> room(output);
            status = deflater->deflate(bytes, room, isLast);
            if (status == GzipDeflater::Status::Failed)
                fail(Text::tr("compression failed"));
            store({output.data(), output.size() - room.size()});
        }
    } else if (ZSTD_CCtx* context = m_packers->zstd.get()) {
        ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
        std::size_t pending = 0;
        do {
            ZSTD_outBuffer packed{output.data(), output.size(), 0};
            pending = ZSTD_compressStream2(context, &packed, &input, isLast ? ZSTD_e_end : ZSTD_e_continue);
            if (ZSTD_isError(pending))
                fail(toText(ZSTD_getErrorName(pending)));
            store({output.data(), packed.pos});
        } while (isLast ? pending > 0 : input.pos < input.size);
    } else {
        store(bytes);
    }
}

void PackedFile::store(std::string_view bytes)
{
    try {
        writeAll(m_file, {bytes.data(), std::ssize(bytes)});
    } catch (const Error& error) {
        fail(error.message());
    }
}

void PackedFile::fail(const QString& cause) const
{
    throw Error(fill(Text::tr("%1 cannot be written: %2."), m_file.fileName(), cause));
}

} // namespace rankline
