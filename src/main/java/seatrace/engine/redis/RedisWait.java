package seatrace.engine.redis;

/** One sending of a blocking command. It may or may not be blocked. */
final class RedisWait {
    private final String fan;
    private final BlockingCommand command;
    private final RedisNode node;
    private final long client;

    RedisWait(String fan, BlockingCommand command, RedisNode node, long client) {
        this.fan = fan;
        this.command = command;
        this.node = node;
        this.client = client;
    }

    String fan() {
        return fan;
    }

    BlockingCommand command() {
        return command;
    }

    RedisNode node() {
        return node;
    }

    long client() {
        return client;
    }

    void unblock() {
        node.unblock(client);
    }
}
