package seatrace.engine.redis;

import java.util.stream.Collectors;

/**
 * The Lua that gives keys their prefix and puts expiry on the scenario's clock. It is Lua so that one set of rules serves
 * both a fan's commands and the calls in a fan's own Lua. A key's real expiry is its time on that clock plus a century,
 * and we delete it when the clock gets there.
 *
 * <p>Each script takes the prefix and the clock as its last two arguments. An empty clock is read from {@link #CLOCK}.
 */
final class Lua {
    /** Our own keys, under the prefix: the clock at an EXEC, and the names that a fan's Lua used without declaring them. */
    static final String CLOCK = "\1clock";

    static final String UNDECLARED = "\1undeclared";

    private static final String RULES = """
        local real, CENTURY = redis, 3153600000000
        local clock, prefix = ARGV[#ARGV], ARGV[#ARGV - 1]
        local count = #ARGV - 2
        clock = tonumber(clock) or tonumber(real.call('GET', prefix .. '\\1clock'))
        local function digits(n) return string.format('%.0f', n) end
        local function text(word) return type(word) == 'number' and string.format('%.17g', word) or tostring(word) end
        local function upper(word) return string.upper(text(word)) end
        local function copy(list, length)
          local same = {}
          for i = 1, length or #list do same[i] = list[i] end
          return same
        end

        -- Writes only to a key that is due, or whose expiry a stored function has just set, so it spoils no WATCH.
        local function expire(key)
          local at = real.call('PEXPIRETIME', key)
          if at > 0 and at < CENTURY then
            real.pcall('PEXPIREAT', key, digits(CENTURY + clock + math.ceil(real.call('PTTL', key) / 10) * 10))
          elseif at > 0 and at <= CENTURY + clock then
            real.pcall('DEL', key)
          end
        end

        local function refused(words)
          local name, stores = upper(words[1]), 0
          if name == 'MOVE' or name == 'MIGRATE' or name:match('^HP?EXPIRE$') or name:match('^HP?EXPIREAT$') then return name end
          for i = 3, #words - 1 do
            local option = upper(words[i])
            if option == 'FIELDS' and name:match('^H[GS]ETEX$') then break end
            if name:match('^GEORADIUS') and i > 5 and option:match('^STORE') then stores = stores + 1 end
            if stores > 1 or (name == 'COPY' and i > 3 and option == 'DB')
              or (name:match('^SORT') and (option == 'BY' or option == 'GET') and text(words[i + 1]):find('*', 1, true))
              or (name:match('^H[GS]ETEX$') and option:match('^[EP]XA?T?$')) then return name .. ' with this ' .. option end
          end
        end

        -- The server names the keys but not their places. A word is a key if the server names what we put in its place.
        local function keyPlaces(words)
              if #words == 1 then
                -- Redis 7.0 answers only about two words or more. One word cannot be right for a command that has keys.
                local err = real.pcall('COMMAND', 'GETKEYS', words[1], prefix).err
                return {}, not err or err:find('Invalid ')
              end
          local keys = real.pcall('COMMAND', 'GETKEYS', unpack(words))
          local named, places, certain = {}, {}, {}
          if keys.err and keys.err:find('Invalid ') then
            -- The server is going to refuse it, in its own words.
            for i = 2, #words do places[i - 1] = i end
            return places, true
          end
          for _, key in ipairs(keys) do named[key] = true end
          for i = 2, #words do
            if named[text(words[i])] then places[#places + 1] = i end
          end
          if #places == #keys then return places end
          for _, i in ipairs(places) do
            local probe = copy(words)
            probe[i] = prefix
            for _, key in ipairs(real.pcall('COMMAND', 'GETKEYS', unpack(probe))) do
              if key == prefix then certain[#certain + 1] = i break end
            end
          end
          return certain
        end

        -- Nil for a time that is no positive number of a sane size, which Redis treats alike on any clock.
        local function deadline(word, unit, absolute)
          if not text(word):match('^[1-9]%d*$') or word * unit > 2 ^ 52 then return nil end
          local at = word * unit + (absolute and 0 or clock)
          return at <= clock and '1' or digits(CENTURY + at)
        end

        -- Makes an expiry absolute, and returns whether there was one.
        local function retime(words)
          local name = upper(words[1])
          local unit = name:match('^P') and 1 or 1000
          if name:match('^P?EXPIRE$') or name:match('^P?EXPIREAT$') then
            local at = deadline(words[3], unit, name:match('AT$'))
            if at then words[1], words[3] = 'PEXPIREAT', at end
            return at
          elseif name:match('^P?SETEX$') then
            local at = deadline(words[3], unit)
            if at then words[1], words[3], words[4], words[5] = 'SET', words[4], 'PXAT', at end
            return at
          end
          local i = ({SET = 4, GETEX = 3, INCREX = 3})[name] or (name == 'MSETEX' and 3 + 2 * (tonumber(words[2]) or 0))
          local kind, places, at = nil, {}, nil
          while i and i < #words do
            local option = upper(words[i])
            local timed = option:match('^[EP]X$') or option:match('^[EP]XAT$')
            if timed then
              if kind and kind ~= option then return nil end
              kind, places[#places + 1] = option, i
              at = deadline(words[i + 1], option:match('^P') and 1 or 1000, option:match('AT$'))
            end
            i = i + ((timed or option:match('^IF')) and 2 or 1)
          end
          for _, place in ipairs(at and places or {}) do words[place], words[place + 1] = 'PXAT', at end
          return at
        end

        -- Returns the words to send, the keys' names, and whether it sets an expiry. Or nil and why not.
        local function translate(given)
          local words, names, name = copy(given), {}, upper(given[1])
          if name == 'PING' or name == 'ECHO' or name == 'TIME' then return words, names end
          local what = refused(words)
          if what then return nil, "Redis's " .. what .. ' is not supported' end
          local places, invalid = keyPlaces(words)
          if #places == 0 and not invalid then return nil, "Redis's " .. name .. ' is not supported: it names no key' end
          for _, i in ipairs(places) do
            words[i] = prefix .. text(words[i])
            if not invalid then
              names[#names + 1] = text(given[i])
              expire(words[i])
            end
          end
          return words, names, not invalid and retime(words)
        end
        """;

    private static final String CALLS = """
        local function bare(reply)
          if type(reply) == 'string' and reply:sub(1, #prefix) == prefix then return reply:sub(#prefix + 1) end
          if type(reply) == 'table' then
            for i, part in ipairs(reply) do reply[i] = bare(part) end
          end
          return reply
        end
        local keys, declared = bare(copy(KEYS)), {}
        for _, name in ipairs(keys) do declared[name] = true end

        local function call(send, ...)
          local given = {...}
          for i = 1, math.max(1, select('#', ...)) do
            -- Redis refuses such arguments itself.
            if type(given[i]) ~= 'string' and type(given[i]) ~= 'number' then return send(...) end
          end
          local words, names = translate(given)
          if not words then
            if send == real.call then error({err = 'ERR ' .. names}) end
            return {err = 'ERR ' .. names}
          end
          for _, name in ipairs(names) do
            if not declared[name] then real.pcall('SADD', prefix .. '\\1undeclared', name) end
          end
          local name = upper(words[1])
          if name == 'TIME' and #words == 1 then return {digits(math.floor(clock / 1000)), digits(clock % 1000 * 1000)} end
          if #names == 1 and (name:match('^P?TTL$') or name:match('^P?EXPIRETIME$')) then
            local at = real.call('PEXPIRETIME', words[2])
            if at < 0 then return at end
            at = at - CENTURY - (name:match('TTL') and clock or 0)
            return name:match('^P') and at or math.floor((at + 500) / 1000)
          end
          return bare(send(unpack(words)))
        end
        local api = setmetatable({
          call = function(...) return call(real.call, ...) end,
          pcall = function(...) return call(real.pcall, ...) end}, {__index = real})
        return api, api, keys, copy(ARGV, count)
        """;

    /** On one line, so that the lines of a fan's Lua keep their numbers. Valkey also calls its API "server". */
    private static final String PRELUDE =
            "local redis, server, KEYS, ARGV = (function() " + oneLine(RULES + CALLS) + " end)(); ";

    /** Takes a command. Returns the words to send, its keys' names, and 1 if it sets an expiry. */
    static final String TRANSLATE = oneLine(RULES) + " " + """
        local words, names, timed = translate(copy(ARGV, count))
        if not words then return {err = names} end
        return {words, names, timed and 1 or 0}
        """;

    static final String EXPIRE = oneLine(RULES) + " for _, key in ipairs(KEYS) do expire(key) end";

    /** Runs one command, by the clock as it is when the script runs. */
    static final String COMMAND = adapt("return redis.pcall(unpack(ARGV))");

    /** Returns each key that exists: its place in KEYS, its value, and when it expires or -1. */
    static final String READ = """
        local found = {}
        for i, key in ipairs(KEYS) do
          local kind = redis.call('TYPE', key).ok
          if kind ~= 'none' then
            local value = kind == 'string' and redis.call('GETRANGE', key, 0, 79) or '(a ' .. kind .. ')'
            found[#found + 1] = {i, value, math.max(-1, redis.call('PEXPIRETIME', key) - 3153600000000)}
          end
        end
        return found
        """;

    /** For each key that is there: its place in KEYS, its whole value, and whether it expires. */
    static final String READ_WHOLE = """
        local found = {}
        for i, key in ipairs(KEYS) do
          local kind = redis.call('TYPE', key).ok
          local parts = {}
          if kind == 'string' then parts = {redis.call('GET', key)}
          elseif kind == 'list' then parts = redis.call('LRANGE', key, 0, -1)
          elseif kind == 'zset' then parts = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
          elseif kind == 'set' then parts = redis.call('SMEMBERS', key); table.sort(parts)
          elseif kind == 'hash' then
            local fields = redis.call('HGETALL', key)
            for j = 1, #fields, 2 do parts[#parts + 1] = fields[j] .. ': ' .. fields[j + 1] end
            table.sort(parts)
          elseif kind == 'stream' then
            for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do parts[#parts + 1] = table.concat(entry[2], ' ') end
          end
          if kind ~= 'none' then
            found[#found + 1] = {i, table.concat(parts, ', '), redis.call('PTTL', key) >= 0 and 'yes' or 'no'}
          end
        end
        return found
        """;

    private Lua() {}

    /** A fan's Lua, which then sees keys without their prefix and time by the scenario's clock. */
    static String adapt(String source) {
        int start = source.startsWith("#!") ? source.indexOf('\n') + 1 : 0;
        return source.substring(0, start) + PRELUDE + source.substring(start);
    }

    private static String oneLine(String source) {
        return source.lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("--"))
                .collect(Collectors.joining(" "));
    }
}
