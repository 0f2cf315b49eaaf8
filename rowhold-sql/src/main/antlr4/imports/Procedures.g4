parser grammar Procedures;

createProcedure
    : (CREATE (OR REPLACE)? | REPLACE) PROCEDURE qualifiedName
      ('(' (parameter (',' parameter)*)? ')')? procedureOption* step
    ;

parameter : direction=(IN | OUT | INOUT)? identifier dataType typeAttribute* ;

procedureOption
    : DYNAMIC? RESULT SETS integer
    | SQL SECURITY identifier
    | LANGUAGE SQL
    | CONTAINS SQL
    | (READS | MODIFIES) SQL DATA
    ;

explain
    : EXPLAIN (block | CALL qualifiedName ('(' expressions? ')')? | dataStatement | cursorHead cursorQuery)
    ;

procedureStatement
    : CALL qualifiedName ('(' expressions? ')')?         # callProcedure
    | DROP PROCEDURE ifExists? qualifiedName             # dropProcedure
    | SHOW PROCEDURE qualifiedName                       # showProcedure
    ;
