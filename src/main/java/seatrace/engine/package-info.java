/** What a race needs of a database server, with one package below for each kind of server. */
package seatrace.engine;
