/*
 * The entry points. Each topic has a grammar of its own in the imports folder.
 *
 * The grammar is read in SLL mode, and a few tokens decide each choice. Keep it so: no left
 * recursion, and no two alternatives that share a beginning of unbounded length.
 */
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

import Blocks, Connections, Counters, Cursors, Definitions, Expressions, Names, Procedures,
    Queries, Tables, Transactions, Types, Writes;

wholeStatement : (statement | block | createProcedure | explain) EOF ;
wholeExpression : expression EOF ;
wholeQuery : query EOF ;

statement
    : dataStatement
    | definition
    | sessionSetting
    | cursorStatement
    | connectionStatement
    | counterStatement
    | counterReport
    | procedureStatement
    | transactionStatement
    | load
    | unload
    | show
    ;

show : SHOW subject=(CONNECTIONS | CURSORS | LOCKS | COUNTERS) ;

load : LOAD FROM EXTERNAL? simpleValue TO qualifiedName (','? fileOption)* ;

unload : UNLOAD TO EXTERNAL? simpleValue FROM (qualifiedName | subquery) (','? fileOption)* ;

fileOption
    : kind=(DELIMITER | DECIMAL | ENCODING) STRING
    | kind=DATE FORMAT STRING
    | NO kind=HEADER
    | FOR kind=SPREADSHEET
    ;
